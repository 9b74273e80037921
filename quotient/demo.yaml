# Vendors, prices and benchmark runs are invented. `today+30` is 30 days after the demo is loaded.
format: 1
rfp:
  title: "Demo: assistant and model training, Mexico"
  demo: true
  currency: USD
  as_of: today+0
  start: today+120
  months: 36
  discount_rate: 0.11
  fx:
    MXN: {rate: 0.055, date: today-1, source: Invented for the demo}
    BRL: {rate: 0.18, date: today-1, source: Invented for the demo}
buyer: {name: Demo Buyer, country: MX, parent_country: MX}
sourcing: {residency: [MX]}
# Every criterion is measured, so the demo needs no panel.
criteria:
  price_method: fixed_anchors
  lots:
    - {workload: assistant, best_cost: 1, worst_cost: 3}
    - {workload: training, best_cost: 500000, worst_cost: 1200000, weights: {cost: 45, fabric: 15, software: 10}}
  items:
    - {id: cost, name: Cost per result, measure: cost_per_result, weight: 50}
    - {id: delivery, name: Delivery, measure: delivery, weight: 10, worst: -30, best: 60}
    - {id: fabric, name: Fabric, measure: fabric, weight: 5}
    - {id: software, name: Software, measure: software, weight: 15}
    - {id: support, name: Support, measure: support, weight: 10}
    - {id: facility, name: Facility, measure: facility, weight: 5, worst: 0, best: 50}
    - {id: allocation, name: Allocation risk, measure: allocation_risk, weight: 5}
requirements:
  - {id: firmware, area: security, kind: mandatory, title: Signed firmware, question: Is all firmware signed and checked at boot?}
  - {id: audit, area: security, title: Independent audit, question: Has an independent auditor reported in the last year?}
  - {id: spares, area: support, title: Spares in Mexico, question: Are spare parts held in Mexico?, applies_to: [purchase]}
sites:
  - id: queretaro
    name: Colocation hall, Querétaro
    source: Invented colocation quote
    country: MX
    power_kw: 600
    rack_kw: 45
    cooling: [air]
    pue: 1.4
    energy_price: 0.13
    colo_price: 180
    free_kw: 600
    racks: 16
    rack_units: 48
    feeds: 2
    feed_kw: 800
    derating: 0.8
    peak_kw: 800
    rack_peak_kw: 55
    voltage_v: 415
    phases: 3
    air_kw: 600
    air_inlet_c: 27
    heat_rejection_kw: 700
    water_l_kwh: 0
    floor_kg_m2: 1500
    clearance_mm: 1200
    altitude_m: 1919
    carbon_g_kwh: 483
    demand_price: 6
    retrofits:
      - {name: Cold-aisle containment, price: 60000, weeks: 2, air_inlet_c: 23}
workloads:
  - id: assistant
    kind: inference
    model: Llama 3.3 70B Instruct
    input_tokens: 1024
    output_tokens: 1024
    accepted_tokens_per_month: 80_000_000_000
    growth: 0.25
    peak_to_mean: 1.5
    max_load: 0.9
    slo: {percentile: 99, ttft_ms: 3000, tpot_ms: 25}
    repair_cost: 0.002
    bridge_price: 3.5
    tail_tokens: 12000
    precision: fp8
    uptime: {target: 0.999}
    software: &stack
      platform: cuda
      dependencies: [{name: torch}, {name: vllm}, {name: transformers}]
      cuda_kernels: 0
      triton_kernels: 2
      engineers: 3
      engineer_cost: 150000
  - id: training
    kind: training
    model: Llama 3.1 8B
    active_params: 8_030_000_000
    tokens: 4_000_000_000_000
    attention: {layers: 32, heads: 32, head_dim: 128, sequence: 8192}
    runs_per_year: 5
    deadline_days: 45
    success_rate: 0.85
    abandon_at: 0.3
    bridge_price: 750_000
    global_batch: 1536
    uptime: {target: 0.99}
    software:
      <<: *stack
      dependencies: [{name: torch}, {name: flash-attn}, {name: transformer-engine}, {name: deepspeed}]
      cuda_kernels: 4
offers:
  - id: b200-buy
    vendor: Example Systems
    source: Invented quote
    kind: purchase
    site: queretaro
    incoterm: DDP
    delivery: today+75
    valid_until: today+45
    system: {catalog: dgx-b200, idle_kw: 2.9, transient_peak_kw: 17, clearance_mm: 1000, altitude_max_m: 3050}
    installation: &installed
      gear: [{name: Leaf switch, quantity: 2, per_units: 8, kw: 1.7, rack_units: 2, weight_kg: 20}]
    reliability: {failures_per_unit_year: 1.2, replacement_hours: 120}
    supply: {status: reservable, observed: today-5, units: 48, reserved: true, lead_time_weeks: 10, allocation_risk: low}
    export: &exported
      end_use: commercial
      d5_customer_aggregate_tpp: 0
      customer_checks_shown: true
      parties: [{role: consignee, name: Demo Colocation SA de CV, country: MX, parent_country: MX}]
    residual: 0.12
    answers:
      firmware: &shown {meets: "yes", files: [{name: invented-evidence.txt, sha256: EVIDENCE_SHA256}]}
      audit: *shown
      spares: *shown
    lines:
      - {category: hardware, description: Server, amount: 425000, per: unit, every: once}
      - {category: network, description: Fabric, amount: 5200, per: accelerator, every: once}
      - {category: storage, description: Managed storage, amount: 150000, currency: MXN, per: order, every: month}
      - {category: support, description: Next-day support, amount: 23000, per: unit, every: year}
      - {category: engineering, description: Operations, amount: 15000, per: order, every: month}
    included: [software]
    evidence:
      assistant: &served
        file: invented-sweeps
        source: Invented benchmark
        quality_pass_rate: 0.985
        quality_sample_size: 2000
        run_by: The vendor
        run_on: today-20
        sparse: false
        software_versions: Invented container
      training: &trained
        source: Invented benchmark
        tokens_per_s_per_accelerator: 15200
        accelerator_mtbf_hours: 40000
        checkpoint_minutes: 2
        restart_minutes: 15
        measured_on: 64
        plan: {zero_stage: 1}
    fabric:
      technology: InfiniBand NDR
      link_gbit_s: 400
      latency_p50_us: 6
      latency_p99_us: 18
      overlap: 0.8
      oversubscription: 1
      scheduling: automatic
      link_recovery_s: 4
      degraded_speed: 0.86
      telemetry: integrated
      measured: [latency, overlap, oversubscription, link_failure, degraded_node]
      tests:
      - collective: all_reduce
        ranks: 32
        hosts: 4
        grade: measured
        source: Invented for the demo
        points:
        - {size_bytes: 1024, time_us: 40.0, busbw_gb_s: 0.05}
        - {size_bytes: 32768, time_us: 40.2, busbw_gb_s: 1.58}
        - {size_bytes: 1048576, time_us: 45.5, busbw_gb_s: 44.69}
        - {size_bytes: 16777216, time_us: 127.4, busbw_gb_s: 255.19}
        - {size_bytes: 134217728, time_us: 739.1, busbw_gb_s: 351.87}
        - {size_bytes: 1073741824, time_us: 5632.4, busbw_gb_s: 369.36}
        - {size_bytes: 8589934592, time_us: 44779.2, busbw_gb_s: 371.67}
      - collective: all_to_all
        ranks: 32
        hosts: 4
        grade: measured
        source: Invented for the demo
        points:
        - {size_bytes: 1024, time_us: 40.0, busbw_gb_s: 0.02}
        - {size_bytes: 32768, time_us: 40.6, busbw_gb_s: 0.78}
        - {size_bytes: 1048576, time_us: 59.5, busbw_gb_s: 17.06}
        - {size_bytes: 16777216, time_us: 352.6, busbw_gb_s: 46.1}
        - {size_bytes: 134217728, time_us: 2540.5, busbw_gb_s: 51.18}
        - {size_bytes: 1073741824, time_us: 20043.6, busbw_gb_s: 51.9}
        - {size_bytes: 8589934592, time_us: 160068.8, busbw_gb_s: 51.99}
    proof:
      accelerators_tested: 32
      soak:
        hours: 168
        scope: server
        devices: 4
        mean_power_w: 43400
        peak_power_w: 49800
        peak_memory_gib: 166
        memory_gib: 179
        grade: measured
        source: Invented for the demo
        series:
        - {hours: 0, power_w: 41900, memory_gib: 161}
        - {hours: 24, power_w: 43800, memory_gib: 163}
        - {hours: 48, power_w: 43200, memory_gib: 163}
        - {hours: 72, power_w: 44100, memory_gib: 166}
        - {hours: 96, power_w: 42700, memory_gib: 164}
        - {hours: 120, power_w: 43900, memory_gib: 164}
        - {hours: 144, power_w: 43500, memory_gib: 165}
        - {hours: 168, power_w: 43300, memory_gib: 164}
      checks:
        soak: {outcome: passed, by: Platform team}
        frozen_software: {outcome: passed, by: Platform team}
        injected_failure: {outcome: planned}
  - id: mi355x-buy
    vendor: Sample Compute
    source: Invented quote
    kind: purchase
    site: queretaro
    incoterm: CIP
    shipping: {ships_from: US, mode: air, destination_charges: 6500, customs_days: 7, source: Invented broker's estimate}
    delivery: today+90
    valid_until: today+45
    # Rated to 30 °C, so 26.6 °C at this altitude: it needs the site's retrofit.
    system: {catalog: mi355x-8-air, idle_kw: 3.0, transient_peak_kw: 18, clearance_mm: 1000, altitude_max_m: 3050}
    installation: *installed
    reliability: {failures_per_unit_year: 1.5, replacement_hours: 240}
    supply: {status: partner_available, observed: today-12, units: 48, lead_time_weeks: 12, allocation_risk: medium}
    export: *exported
    residual: 0.08
    answers: {firmware: {meets: "yes"}, audit: {meets: partly}, spares: {meets: "no"}}
    lines:
      - {category: hardware, description: Server, amount: 295000, per: unit, every: once}
      - {category: network, description: Fabric, amount: 4100, per: accelerator, every: once}
      - {category: storage, description: Managed storage, amount: 150000, currency: MXN, per: order, every: month}
      - {category: support, description: Next-day support, amount: 17500, per: unit, every: year}
      - {category: engineering, description: Operations, amount: 22000, per: order, every: month}
    included: [software]
    evidence:
      assistant: {<<: *served, quality_pass_rate: 0.98}
      training: {<<: *trained, tokens_per_s_per_accelerator: 13100, accelerator_mtbf_hours: 30000}
    fabric:
      technology: RoCE
      link_gbit_s: 400
      all_to_all_share: 0.7
      oversubscription: 2
      scheduling: manual
      telemetry: vendor_tool
      tests:
      - collective: all_reduce
        ranks: 32
        hosts: 4
        grade: measured
        source: Invented for the demo
        points:
        - {size_bytes: 1024, time_us: 40.0, busbw_gb_s: 0.05}
        - {size_bytes: 32768, time_us: 40.2, busbw_gb_s: 1.58}
        - {size_bytes: 1048576, time_us: 46.1, busbw_gb_s: 44.03}
        - {size_bytes: 16777216, time_us: 138.2, busbw_gb_s: 235.2}
        - {size_bytes: 134217728, time_us: 825.6, busbw_gb_s: 314.96}
        - {size_bytes: 1073741824, time_us: 6325.1, busbw_gb_s: 328.91}
        - {size_bytes: 8589934592, time_us: 50321.0, busbw_gb_s: 330.74}
    proof:
      checks:
        cold_start: {outcome: failed, by: Platform team, note: 'Loading the model took 19 minutes, against a limit of 10.'}
  - id: h200-reserved
    vendor: Placeholder Cloud
    source: Invented quote
    kind: cloud
    region: {name: mx-central, country: MX}
    export: {end_use: commercial}
    delivery: today+100
    valid_until: today+30
    system: {name: 8x H200 instance, accelerator: h200-sxm, accelerators: 8}
    min_units: 8
    answers: {firmware: *shown, audit: *shown}
    reliability: {failures_per_unit_year: 1.2, replacement_hours: 1}
    supply: {status: in_stock, observed: today-3, units: 96, allocation_risk: low, min_term_months: 12}
    lines:
      - {category: hardware, description: Three-year reservation, amount: 2.15, per: accelerator, every: hour}
      - {category: storage, description: File storage, amount: 10500, per: order, every: month}
      - {category: engineering, description: Operations, amount: 8000, per: order, every: month}
    included: [network, software, support]
    evidence:
      assistant: *served
      training: {<<: *trained, tokens_per_s_per_accelerator: 7900, accelerator_mtbf_hours: 50000}
  - id: h100-on-demand
    vendor: Placeholder Cloud
    source: Invented quote
    kind: cloud
    region: {name: mx-central, country: MX}
    export: {end_use: commercial}
    delivery: today+7
    valid_until: today+30
    system: {name: 8x H100 instance, accelerator: h100-sxm, accelerators: 8}
    spare_units: 0
    reliability: {failures_per_unit_year: 1.2, replacement_hours: 0.5}
    # No `supply`: a price is not stock, so its availability is unknown.
    lines:
      - {category: hardware, description: On-demand instance, amount: 36.80, per: unit, every: used_hour}
      - {category: storage, description: File storage, amount: 10500, per: order, every: month}
      - {category: engineering, description: Operations, amount: 8000, per: order, every: month}
    included: [network, software, support]
    evidence:
      assistant: *served
      training: {<<: *trained, tokens_per_s_per_accelerator: 7400, accelerator_mtbf_hours: 50000}
benchmarks:
  invented-sweeps:
    runs:
      - {<<: &run {model: Llama 3.3 70B Instruct, engine: vllm, precision: fp8, date: today-20,
                   input_tokens: 1024, output_tokens: 1024, completed: 2000, failed: 0},
         place: run 1, hardware: b200, accelerator_count: 1, layout: tp1, concurrency: 8,
         output_tokens_per_s: 520, ttft_ms: {99: 410}, tpot_ms: {99: 14.9}}
      - {<<: *run, place: run 2, hardware: b200, accelerator_count: 1, layout: tp1, concurrency: 16,
         output_tokens_per_s: 960, ttft_ms: {99: 520}, tpot_ms: {99: 16.2}}
      - {<<: *run, place: run 3, hardware: b200, accelerator_count: 1, layout: tp1, concurrency: 32,
         output_tokens_per_s: 1640, ttft_ms: {99: 780}, tpot_ms: {99: 19.0}}
      - {<<: *run, place: run 4, hardware: b200, accelerator_count: 1, layout: tp1, concurrency: 64,
         output_tokens_per_s: 2480, ttft_ms: {99: 1350}, tpot_ms: {99: 25.4}}
      - {<<: *run, place: run 5, hardware: b200, accelerator_count: 1, layout: tp1, concurrency: 128,
         output_tokens_per_s: 3150, ttft_ms: {99: 2700}, tpot_ms: {99: 40.1}}
      - {<<: *run, place: run 6, hardware: b200, accelerator_count: 2, layout: tp2, concurrency: 16,
         output_tokens_per_s: 1390, ttft_ms: {99: 330}, tpot_ms: {99: 11.2}}
      - {<<: *run, place: run 7, hardware: b200, accelerator_count: 2, layout: tp2, concurrency: 32,
         output_tokens_per_s: 2460, ttft_ms: {99: 470}, tpot_ms: {99: 12.7}}
      - {<<: *run, place: run 8, hardware: b200, accelerator_count: 2, layout: tp2, concurrency: 64,
         output_tokens_per_s: 3820, ttft_ms: {99: 820}, tpot_ms: {99: 16.3}}
      - {<<: *run, place: run 9, hardware: b200, accelerator_count: 2, layout: tp2, concurrency: 128,
         output_tokens_per_s: 5060, ttft_ms: {99: 1650}, tpot_ms: {99: 24.8}}
      - {<<: *run, place: run 10, hardware: b200, accelerator_count: 2, layout: tp2, concurrency: 256,
         output_tokens_per_s: 5900, ttft_ms: {99: 3400}, tpot_ms: {99: 42.6}}
      - {<<: *run, place: run 11, hardware: mi355x, accelerator_count: 1, layout: tp1, concurrency: 8,
         output_tokens_per_s: 440, ttft_ms: {99: 480}, tpot_ms: {99: 17.8}}
      - {<<: *run, place: run 12, hardware: mi355x, accelerator_count: 1, layout: tp1, concurrency: 16,
         output_tokens_per_s: 800, ttft_ms: {99: 640}, tpot_ms: {99: 19.6}}
      - {<<: *run, place: run 13, hardware: mi355x, accelerator_count: 1, layout: tp1, concurrency: 32,
         output_tokens_per_s: 1330, ttft_ms: {99: 950}, tpot_ms: {99: 23.6}}
      - {<<: *run, place: run 14, hardware: mi355x, accelerator_count: 1, layout: tp1, concurrency: 64,
         output_tokens_per_s: 1950, ttft_ms: {99: 1700}, tpot_ms: {99: 32.3}}
      - {<<: *run, place: run 15, hardware: mi355x, accelerator_count: 1, layout: tp1, concurrency: 128,
         output_tokens_per_s: 2400, ttft_ms: {99: 3300}, tpot_ms: {99: 52.4}}
      - {<<: *run, place: run 16, hardware: h200, accelerator_count: 2, layout: tp2, concurrency: 8,
         output_tokens_per_s: 450, ttft_ms: {99: 450}, tpot_ms: {99: 17.4}}
      - {<<: *run, place: run 17, hardware: h200, accelerator_count: 2, layout: tp2, concurrency: 16,
         output_tokens_per_s: 830, ttft_ms: {99: 590}, tpot_ms: {99: 18.9}}
      - {<<: *run, place: run 18, hardware: h200, accelerator_count: 2, layout: tp2, concurrency: 32,
         output_tokens_per_s: 1420, ttft_ms: {99: 880}, tpot_ms: {99: 22.1}}
      - {<<: *run, place: run 19, hardware: h200, accelerator_count: 2, layout: tp2, concurrency: 64,
         output_tokens_per_s: 2090, ttft_ms: {99: 1560}, tpot_ms: {99: 30.2}}
      - {<<: *run, place: run 20, hardware: h200, accelerator_count: 2, layout: tp2, concurrency: 128,
         output_tokens_per_s: 2550, ttft_ms: {99: 3100}, tpot_ms: {99: 49.5}}
      - {<<: *run, place: run 21, hardware: h200, accelerator_count: 4, layout: tp4, concurrency: 16,
         output_tokens_per_s: 1130, ttft_ms: {99: 360}, tpot_ms: {99: 13.8}}
      - {<<: *run, place: run 22, hardware: h200, accelerator_count: 4, layout: tp4, concurrency: 32,
         output_tokens_per_s: 2010, ttft_ms: {99: 540}, tpot_ms: {99: 15.6}}
      - {<<: *run, place: run 23, hardware: h200, accelerator_count: 4, layout: tp4, concurrency: 64,
         output_tokens_per_s: 3180, ttft_ms: {99: 930}, tpot_ms: {99: 19.8}}
      - {<<: *run, place: run 24, hardware: h200, accelerator_count: 4, layout: tp4, concurrency: 128,
         output_tokens_per_s: 4320, ttft_ms: {99: 1800}, tpot_ms: {99: 29.1}}
      - {<<: *run, place: run 25, hardware: h200, accelerator_count: 4, layout: tp4, concurrency: 256,
         output_tokens_per_s: 5050, ttft_ms: {99: 3600}, tpot_ms: {99: 49.9}}
      - {<<: *run, place: run 26, hardware: h100, accelerator_count: 4, layout: tp4, concurrency: 16,
         output_tokens_per_s: 1010, ttft_ms: {99: 400}, tpot_ms: {99: 15.5}}
      - {<<: *run, place: run 27, hardware: h100, accelerator_count: 4, layout: tp4, concurrency: 32,
         output_tokens_per_s: 1760, ttft_ms: {99: 610}, tpot_ms: {99: 17.8}}
      - {<<: *run, place: run 28, hardware: h100, accelerator_count: 4, layout: tp4, concurrency: 64,
         output_tokens_per_s: 2710, ttft_ms: {99: 1050}, tpot_ms: {99: 23.2}}
      - {<<: *run, place: run 29, hardware: h100, accelerator_count: 4, layout: tp4, concurrency: 128,
         output_tokens_per_s: 3560, ttft_ms: {99: 2050}, tpot_ms: {99: 35.4}}
