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
buyer: {name: Demo Buyer, country: MX, parent_country: MX}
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
offers:
  - id: b200-buy
    vendor: Example Systems
    source: Invented quote
    kind: purchase
    site: queretaro
    incoterm: DDP
    delivery: today+75
    valid_until: today+45
    system: {catalog: dgx-b200, idle_kw: 2.9}
    spare_units: 1
    residual: 0.12
    lines:
      - {category: hardware, description: Server, amount: 425000, per: unit, every: once}
      - {category: network, description: Fabric, amount: 5200, per: accelerator, every: once}
      - {category: storage, description: Managed storage, amount: 150000, currency: MXN, per: order, every: month}
      - {category: support, description: Next-day support, amount: 23000, per: unit, every: year}
      - {category: engineering, description: Operations, amount: 15000, per: order, every: month}
    included: [software]
    evidence:
      assistant: &served {file: invented-sweeps, quality_pass_rate: 0.985, source: Invented benchmark}
      training: &trained
        source: Invented benchmark
        tokens_per_s_per_accelerator: 15200
        accelerator_mtbf_hours: 40000
        checkpoint_minutes: 2
        restart_minutes: 15
  - id: mi355x-buy
    vendor: Sample Compute
    source: Invented quote
    kind: purchase
    site: queretaro
    incoterm: DDP
    delivery: today+90
    valid_until: today+45
    system: {catalog: mi355x-8-air, idle_kw: 3.0}
    spare_units: 1
    residual: 0.08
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
  - id: h200-reserved
    vendor: Placeholder Cloud
    source: Invented quote
    kind: cloud
    region: {name: mx-central, country: MX}
    delivery: today+100
    valid_until: today+30
    system: {name: 8x H200 instance, accelerator: h200-sxm, accelerators: 8}
    min_units: 8
    spare_units: 1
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
    delivery: today+7
    valid_until: today+30
    system: {name: 8x H100 instance, accelerator: h100-sxm, accelerators: 8}
    spare_units: 0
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
