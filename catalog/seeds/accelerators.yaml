# Per chip, with dense compute rates. A figure that is left out is unknown.
# Model-compiled from the sources named in each entry. The fields are those of tco/datasheets.py.
# Device-reported memory is the total in published output of nvidia-smi, amd-smi or hl-smi.

- id: a100-80-sxm
  name: A100 80GB SXM
  vendor: NVIDIA
  form: module
  memory_gb: 80
  device_reported_gib: 80.0
  bandwidth_tb_s: 2.039
  bf16_dense_tflops: 312
  fp64_tflops: 9.7
  fp64_matrix_tflops: 19.5
  tdp_w: 400
  scale_up_link: NVLink 3
  scale_up_gb_s_per_direction: 300
  scale_up_gb_s_bidirectional: 600
  scale_up_topology: switched
  scale_up_domain: 8
  die_area_mm2: 826
  availability: shipping
  date: 2020-11
  date_kind: release
  aliases: [A100-80GB, A100-SXM4-80GB, A100-SXM-80GB, A100 SXM 80GB, A100 80GB SXM4, A100-80GB-SXM4]
  not_applicable: [fp8_dense_tflops, fp4_dense_tflops]
  unconfirmed: [fp64_matrix_tflops]
  source: NVIDIA aiconfigurator system files (2026-08); stas00/ml-engineering (2026-08); Epoch AI chip
    dataset
  as_of: '2026-12-25'
  note: Cannot compute in FP8; its INT8 rate is 624 TOPS. A bare "A100" is not matched, as price lists
    use it for the 40 GB part.

- id: h100-sxm
  name: H100 SXM
  vendor: NVIDIA
  form: module
  memory_gb: 80
  device_reported_gib: 79.6
  bandwidth_tb_s: 3.35
  bf16_dense_tflops: 989
  fp8_dense_tflops: 1979
  fp64_tflops: 34
  fp64_matrix_tflops: 67
  tdp_w: 700
  scale_up_link: NVLink 4
  scale_up_gb_s_per_direction: 450
  scale_up_gb_s_bidirectional: 900
  scale_up_topology: switched
  scale_up_domain: 8
  die_area_mm2: 814
  availability: shipping
  date: 2022-09
  date_kind: release
  aliases: [h100, NVIDIA H100 80GB HBM3, H100-SXM-80GB, H100 SXM5, H100-SXM5-80GB, H100 80GB SXM5, H100
      80GB SXM, H100-80GB, HGX H100]
  not_applicable: [fp4_dense_tflops]
  source: stas00/ml-engineering (2026-08); SemiAnalysis InferenceX-app; Epoch AI chip dataset; NVIDIA
    H100 page (second-hand)
  as_of: '2026-12-25'
  note: NVIDIA advertises 1,979 TFLOPS in BF16 and 3,958 in FP8. Both assume sparsity, so they are halved
    here.

- id: h100-pcie
  name: H100 PCIe
  vendor: NVIDIA
  form: card
  memory_gb: 80
  device_reported_gib: 79.6
  bandwidth_tb_s: 2.0
  bf16_dense_tflops: 756
  fp8_dense_tflops: 1513
  fp64_tflops: 25.6
  fp64_matrix_tflops: 51
  tdp_w: 350
  scale_up_link: PCIe 5 x16
  scale_up_gb_s_per_direction: 64
  scale_up_gb_s_bidirectional: 128
  scale_up_topology: pcie
  scale_up_domain: 1
  die_area_mm2: 814
  availability: shipping
  date: 2022-09
  date_kind: release
  aliases: [H100-PCIe-80GB, H100 80GB PCIe]
  not_applicable: [fp4_dense_tflops]
  unconfirmed: [fp64_matrix_tflops, scale_up_domain]
  source: NVIDIA aiconfigurator system files (2026-08); stas00/ml-engineering (2026-08); Epoch AI chip
    dataset
  as_of: '2026-12-25'
  note: Two cards can be joined by an NVLink bridge, sold separately. The link figures assume none.

- id: h100-nvl
  name: H100 NVL (one card)
  vendor: NVIDIA
  form: card
  memory_gb: 94
  device_reported_gib: 93.6
  bandwidth_tb_s: 3.9
  bf16_dense_tflops: 835
  fp8_dense_tflops: 1670
  fp64_tflops: 30
  fp64_matrix_tflops: 60
  tdp_w: 400
  scale_up_link: NVLink bridge
  scale_up_gb_s_per_direction: 300
  scale_up_gb_s_bidirectional: 600
  scale_up_topology: bridge
  scale_up_domain: 2
  die_area_mm2: 814
  availability: shipping
  date: 2024-03
  date_kind: release
  aliases: [H100 NVL, H100-NVL-94GB]
  not_applicable: [fp4_dense_tflops]
  unconfirmed: [die_area_mm2]
  source: Epoch AI chip dataset; stas00/ml-engineering (2026-08); NVIDIA H100 page (second-hand)
  as_of: '2026-12-25'
  note: Compute is NVIDIA's sparse rate divided by two. The power cap can be set between 350 and 400 W.

- id: h200-sxm
  name: H200 SXM
  vendor: NVIDIA
  form: module
  memory_gb: 141
  device_reported_gib: 140.4
  bandwidth_tb_s: 4.8
  bf16_dense_tflops: 989
  fp8_dense_tflops: 1979
  fp64_tflops: 34
  fp64_matrix_tflops: 67
  tdp_w: 700
  scale_up_link: NVLink 4
  scale_up_gb_s_per_direction: 450
  scale_up_gb_s_bidirectional: 900
  scale_up_topology: switched
  scale_up_domain: 8
  die_area_mm2: 814
  availability: shipping
  date: 2024-11
  date_kind: release
  aliases: [h200, H200-SXM-141GB, H200 SXM5, H200-SXM5-141GB, H200-141GB, H200 141GB HBM3e, HGX H200]
  not_applicable: [fp4_dense_tflops]
  unconfirmed: [die_area_mm2]
  source: stas00/ml-engineering (2026-08); SemiAnalysis InferenceX-app; Epoch AI chip dataset
  as_of: '2026-12-25'
  note: An H100 SXM with more and faster memory. The date is Epoch AI's; sellers listed servers as early
    as March 2024.

- id: h20
  name: H20
  vendor: NVIDIA
  form: module
  memory_gb: 96
  device_reported_gib: 95.6
  bandwidth_tb_s: 4.0
  bf16_dense_tflops: 148
  fp8_dense_tflops: 296
  fp64_tflops: 1
  tdp_w: 400
  scale_up_link: NVLink 4
  scale_up_gb_s_per_direction: 450
  scale_up_gb_s_bidirectional: 900
  scale_up_topology: switched
  scale_up_domain: 8
  die_area_mm2: 814
  availability: export-restricted
  date: 2023-11
  date_kind: release
  aliases: [H20-96GB]
  not_applicable: [fp4_dense_tflops]
  unconfirmed: [fp8_dense_tflops, scale_up_link, scale_up_gb_s_per_direction, scale_up_gb_s_bidirectional,
    scale_up_topology, scale_up_domain, die_area_mm2, availability]
  source: 'Epoch AI chip dataset; Hugging Face: hardware/h20'
  as_of: '2026-12-25'
  note: Made for the Chinese market. The FP8 rate is taken to equal the published INT8 rate of 296 TOPS.

- id: l40s
  name: L40S
  vendor: NVIDIA
  form: card
  memory_gb: 48
  device_reported_gib: 45.0
  bandwidth_tb_s: 0.864
  bf16_dense_tflops: 362
  fp8_dense_tflops: 733
  fp64_tflops: 1.4
  tdp_w: 350
  scale_up_link: PCIe 4 x16
  scale_up_gb_s_per_direction: 32
  scale_up_gb_s_bidirectional: 64
  scale_up_topology: pcie
  scale_up_domain: 1
  die_area_mm2: 609
  availability: shipping
  date: 2023-08
  date_kind: release
  aliases: [L40S-48GB, L40S-PCIe-48GB]
  not_applicable: [fp4_dense_tflops, fp64_matrix_tflops]
  unconfirmed: [fp64_tflops, date]
  source: NVIDIA aiconfigurator system files (2026-08); stas00/ml-engineering (2026-08); Epoch AI chip
    dataset
  as_of: '2026-12-25'

- id: l4
  name: L4
  vendor: NVIDIA
  form: card
  memory_gb: 24
  device_reported_gib: 22.5
  bandwidth_tb_s: 0.3
  bf16_dense_tflops: 121
  fp8_dense_tflops: 242
  fp64_tflops: 0.47
  tdp_w: 72
  scale_up_link: PCIe 4 x16
  scale_up_gb_s_per_direction: 32
  scale_up_gb_s_bidirectional: 64
  scale_up_topology: pcie
  scale_up_domain: 1
  die_area_mm2: 294
  availability: shipping
  date: 2023-03
  date_kind: release
  aliases: [L4-24GB]
  not_applicable: [fp4_dense_tflops, fp64_matrix_tflops]
  source: NVIDIA aiconfigurator system files (2026-08); Epoch AI chip dataset
  as_of: '2026-12-25'

- id: rtx-pro-6000
  name: RTX PRO 6000 Blackwell Server
  vendor: NVIDIA
  form: card
  memory_gb: 96
  device_reported_gib: 95.6
  bandwidth_tb_s: 1.597
  bf16_dense_tflops: 468
  fp8_dense_tflops: 936
  fp4_dense_tflops: 1871
  fp64_tflops: 1.9
  tdp_w: 600
  scale_up_link: PCIe 5 x16
  scale_up_gb_s_per_direction: 64
  scale_up_gb_s_bidirectional: 128
  scale_up_topology: pcie
  scale_up_domain: 1
  die_area_mm2: 750
  availability: shipping
  date: 2025-05
  date_kind: release
  aliases: [RTX PRO 6000 Blackwell Server Edition, RTX PRO 6000 Server Edition, rtx6000pro]
  not_applicable: [fp64_matrix_tflops]
  unconfirmed: [fp64_tflops, die_area_mm2, date]
  source: NVIDIA aiconfigurator system files (2026-08); stas00/ml-engineering (2026-08); NVIDIA product
    page (second-hand)
  as_of: '2026-12-25'
  note: The Server Edition. The Workstation card has faster memory (1.792 TB/s), and aiconfigurator quotes
    that figure. Half of NVIDIA's advertised rates would be roughly 500, 1,000 and 2,000 TFLOPS.

- id: b200
  name: B200 (HGX/DGX)
  vendor: NVIDIA
  form: module
  memory_gb: 180
  device_reported_gib: 179.1
  bandwidth_tb_s: 8.0
  bf16_dense_tflops: 2250
  fp8_dense_tflops: 4500
  fp4_dense_tflops: 9000
  fp64_tflops: 37
  tdp_w: 1000
  scale_up_link: NVLink 5
  scale_up_gb_s_per_direction: 900
  scale_up_gb_s_bidirectional: 1800
  scale_up_topology: switched
  scale_up_domain: 8
  die_area_mm2: 1600
  availability: shipping
  date: 2024-03
  date_kind: announced
  aliases: [B200-SXM-180GB, B200 SXM, B200 SXM6, B200-180GB, HGX B200]
  unconfirmed: [die_area_mm2]
  source: stas00/ml-engineering (2026-08); NVIDIA aiconfigurator system files (2026-08); SemiAnalysis
    InferenceX-app; Epoch AI chip dataset
  as_of: '2026-12-25'
  note: Sold with 180 GB; the 192 GB often quoted is the memory stacks' raw size. aiconfigurator puts
    bandwidth at 7.7 TB/s. FP64 is an eighth of the eight-GPU board's rate.

- id: b300
  name: B300 (HGX/DGX)
  vendor: NVIDIA
  form: module
  memory_gb: 288
  device_reported_gib: 268.6
  bandwidth_tb_s: 8.0
  bf16_dense_tflops: 2250
  fp8_dense_tflops: 4500
  fp4_dense_tflops: 13500
  fp64_tflops: 1.25
  tdp_w: 1100
  scale_up_link: NVLink 5
  scale_up_gb_s_per_direction: 900
  scale_up_gb_s_bidirectional: 1800
  scale_up_topology: switched
  scale_up_domain: 8
  die_area_mm2: 1600
  availability: shipping
  date: 2025-08
  date_kind: release
  aliases: [B300-SXM-270GB, B300-SXM-288GB, B300 SXM, B300 SXM6, B300 SXM6 AC, HGX B300]
  unconfirmed: [die_area_mm2]
  source: stas00/ml-engineering (2026-08); NVIDIA aiconfigurator system files (2026-08); SemiAnalysis
    InferenceX-app; Epoch AI chip dataset; NVIDIA HGX page (second-hand)
  as_of: '2026-12-25'
  note: Listings say 270 or 288 GB, so judge whether a model fits by what the device reports. Published
    figures range over 7.75 to 8 TB/s, 12.6 to 14 PFLOPS in FP4 and 1,000 to 1,200 W. FP64 and INT8 (about
    154 TOPS) are much slower than on B200.

- id: gb200
  name: GB200 NVL72 (per GPU)
  vendor: NVIDIA
  form: module
  memory_gb: 186
  device_reported_gib: 185.0
  bandwidth_tb_s: 8.0
  bf16_dense_tflops: 2500
  fp8_dense_tflops: 5000
  fp4_dense_tflops: 10000
  fp64_tflops: 40
  tdp_w: 1200
  scale_up_link: NVLink 5
  scale_up_gb_s_per_direction: 900
  scale_up_gb_s_bidirectional: 1800
  scale_up_topology: switched
  scale_up_domain: 72
  die_area_mm2: 1600
  availability: shipping
  date: 2024-12
  date_kind: first shipments
  aliases: [GB200 NVL72, GB200-186GB]
  unconfirmed: [fp64_tflops, die_area_mm2]
  source: stas00/ml-engineering (2026-08); NVIDIA aiconfigurator system files (2026-08); SemiAnalysis
    InferenceX-app; Introl GB200 deployment article (date)
  as_of: '2026-12-25'
  note: Figures are for one GPU; a GB200 superchip has two. InferenceX gives the memory as 192 GB.

- id: gb300
  name: GB300 NVL72 (per GPU)
  vendor: NVIDIA
  form: module
  memory_gb: 288
  device_reported_gib: 277.5
  bandwidth_tb_s: 8.0
  bf16_dense_tflops: 2500
  fp8_dense_tflops: 5000
  fp4_dense_tflops: 15000
  fp64_tflops: 1.39
  tdp_w: 1400
  scale_up_link: NVLink 5
  scale_up_gb_s_per_direction: 900
  scale_up_gb_s_bidirectional: 1800
  scale_up_topology: switched
  scale_up_domain: 72
  die_area_mm2: 1600
  availability: shipping
  date: 2025-07
  date_kind: first shipments
  aliases: [GB300 NVL72, GB300-288GB]
  unconfirmed: [die_area_mm2]
  source: stas00/ml-engineering (2026-08); NVIDIA aiconfigurator system files (2026-08); SemiAnalysis
    InferenceX-app; Epoch AI chip dataset; aiwiki.ai (date)
  as_of: '2026-12-25'
  note: Figures are for one GPU. FP64 and INT8 (about 165 TOPS) are much slower than on B200.

- id: rubin
  name: Rubin (Vera Rubin NVL72, per GPU)
  vendor: NVIDIA
  form: module
  memory_gb: 288
  bandwidth_tb_s: 22
  bf16_dense_tflops: 4000
  fp8_dense_tflops: 17500
  fp4_dense_tflops: 35000
  fp64_tflops: 33
  tdp_w: 1800
  scale_up_link: NVLink 6
  scale_up_gb_s_per_direction: 1800
  scale_up_gb_s_bidirectional: 3600
  scale_up_topology: switched
  scale_up_domain: 72
  availability: ramping
  date: 2026-08
  date_kind: first shipments
  aliases: [Vera Rubin, Vera Rubin NVL72, vr200]
  unconfirmed: [fp64_tflops, tdp_w]
  source: stas00/ml-engineering (2026-08); SemiAnalysis InferenceX-app; NVIDIA Q2 FY27 call (second-hand)
  as_of: '2026-12-25'
  note: Specified before release. The advertised 50 PFLOPS is a figure for inference. The 1,800 W comes
    from analysts; no rating by NVIDIA was found.

- id: mi300x
  name: MI300X
  vendor: AMD
  form: module
  memory_gb: 192
  device_reported_gib: 192.0
  bandwidth_tb_s: 5.3
  bf16_dense_tflops: 1307
  fp8_dense_tflops: 2615
  fp64_tflops: 81.7
  fp64_matrix_tflops: 163.4
  tdp_w: 750
  scale_up_link: Infinity Fabric
  scale_up_gb_s_per_direction: 448
  scale_up_gb_s_bidirectional: 896
  scale_up_topology: mesh
  scale_up_domain: 8
  die_area_mm2: 1017
  availability: shipping
  date: 2023-12
  date_kind: release
  aliases: [MI300X OAM, MI300X-192GB, MI300X 192GB HBM3, MI300X-NPS1-SPX-192GB-750W]
  not_applicable: [fp4_dense_tflops]
  source: ROCm docs (2025-03); stas00/ml-engineering (2026-08); SemiAnalysis InferenceX-app; Epoch AI
    chip dataset
  as_of: '2026-12-25'
  note: The link rate is the sum of seven links, so any two GPUs exchange just 64 GB/s each way. Lacks
    FP6 and FP4. The die area is that of all chiplets together.

- id: mi325x
  name: MI325X
  vendor: AMD
  form: module
  memory_gb: 256
  device_reported_gib: 256.0
  bandwidth_tb_s: 6.0
  bf16_dense_tflops: 1307
  fp8_dense_tflops: 2615
  fp64_tflops: 81.7
  fp64_matrix_tflops: 163.4
  tdp_w: 1000
  scale_up_link: Infinity Fabric
  scale_up_gb_s_per_direction: 448
  scale_up_gb_s_bidirectional: 896
  scale_up_topology: mesh
  scale_up_domain: 8
  die_area_mm2: 1017
  availability: shipping
  date: 2024-10
  date_kind: release
  aliases: [MI325X OAM, MI325X-256GB, MI325X 256GB HBM3E]
  not_applicable: [fp4_dense_tflops]
  unconfirmed: [die_area_mm2]
  source: stas00/ml-engineering (2026-08); SemiAnalysis InferenceX-app; Epoch AI chip dataset
  as_of: '2026-12-25'
  note: An MI300X with more and faster memory, so it too lacks FP6 and FP4. The link rate needs all eight
    GPUs.

- id: mi350x
  name: MI350X
  vendor: AMD
  form: module
  memory_gb: 288
  bandwidth_tb_s: 8.0
  bf16_dense_tflops: 2300
  fp8_dense_tflops: 4600
  fp4_dense_tflops: 9200
  fp64_tflops: 72
  tdp_w: 1000
  scale_up_link: Infinity Fabric
  scale_up_gb_s_per_direction: 537.6
  scale_up_gb_s_bidirectional: 1075.2
  scale_up_topology: mesh
  scale_up_domain: 8
  availability: shipping
  date: 2025-06
  date_kind: release
  aliases: [MI350X OAM, MI350X-288GB, MI350X 288GB HBM3E]
  source: stas00/ml-engineering (2026-08); AMD MI350X brochure (second-hand)
  as_of: '2026-12-25'
  note: The link rate is the sum of seven links, so any two GPUs exchange 76.8 GB/s each way.

- id: mi355x
  name: MI355X
  vendor: AMD
  form: module
  memory_gb: 288
  device_reported_gib: 288.0
  bandwidth_tb_s: 8.0
  bf16_dense_tflops: 2516
  fp8_dense_tflops: 5033
  fp4_dense_tflops: 10066
  fp64_tflops: 78.6
  tdp_w: 1400
  scale_up_link: Infinity Fabric
  scale_up_gb_s_per_direction: 537.6
  scale_up_gb_s_bidirectional: 1075.2
  scale_up_topology: mesh
  scale_up_domain: 8
  availability: shipping
  date: 2025-06
  date_kind: release
  aliases: [MI355X OAM, MI355X-288GB, MI355X 288GB HBM3E]
  source: stas00/ml-engineering (2026-08); SemiAnalysis InferenceX-app; AMD MI355X brochure (second-hand)
  as_of: '2026-12-25'
  note: Any two GPUs exchange 76.8 GB/s each way. Totals of 535.5 and 576 GB/s for the seven links are
    also in print.

- id: mi430x
  name: MI430X
  vendor: AMD
  form: module
  memory_gb: 432
  bandwidth_tb_s: 23.3
  fp4_dense_tflops: 9200
  fp64_tflops: 288
  availability: announced
  date: 2027-H1
  date_kind: expected
  unconfirmed: [fp4_dense_tflops]
  source: AMD MI430X page and July 2026 launch (second-hand)
  as_of: '2026-12-25'
  note: All figures are AMD's projections, and AMD does not say whether the FP4 rate is dense.

- id: mi455x
  name: MI455X (Helios, per GPU)
  vendor: AMD
  form: module
  memory_gb: 432
  bandwidth_tb_s: 23.3
  bf16_dense_tflops: 5000
  fp8_dense_tflops: 20100
  fp4_dense_tflops: 40300
  tdp_w: 2500
  scale_up_link: UALink over Ethernet
  scale_up_gb_s_per_direction: 1800
  scale_up_gb_s_bidirectional: 3600
  scale_up_topology: switched
  scale_up_domain: 72
  availability: ramping
  date: 2026-Q3
  date_kind: first shipments
  aliases: [MI455X]
  unconfirmed: [fp8_dense_tflops, fp4_dense_tflops, tdp_w]
  source: stas00/ml-engineering (2026-08); AMD MI455X page and Q3 2026 call (second-hand)
  as_of: '2026-12-25'
  note: 'Whether the published FP8 and FP4 rates are dense is disputed: ml-engineering halves them, while
    one cloud lists them as dense. Bandwidth was given as 19.6 TB/s before launch.'

- id: gaudi2
  name: Gaudi 2
  vendor: Intel
  form: module
  memory_gb: 96
  device_reported_gib: 96.0
  bandwidth_tb_s: 2.46
  bf16_dense_tflops: 432
  fp8_dense_tflops: 865
  tdp_w: 600
  scale_up_link: RoCE 21 x 100 GbE
  scale_up_gb_s_per_direction: 262.5
  scale_up_gb_s_bidirectional: 525
  scale_up_topology: mesh
  scale_up_domain: 8
  die_area_mm2: 826
  availability: shipping
  date: 2022-05
  date_kind: release
  aliases: [HL-225H, HL-225]
  not_applicable: [fp4_dense_tflops, fp64_tflops, fp64_matrix_tflops]
  source: stas00/ml-engineering (2026-08); Epoch AI chip dataset
  as_of: '2026-12-25'
  note: The link rate leaves out three scale-out ports. With them it is 300 GB/s each way.

- id: gaudi3
  name: Gaudi 3 OAM
  vendor: Intel
  form: module
  memory_gb: 128
  device_reported_gib: 128.0
  bandwidth_tb_s: 3.7
  bf16_dense_tflops: 1677
  fp8_dense_tflops: 1677
  tdp_w: 900
  scale_up_link: RoCE 21 x 200 GbE
  scale_up_gb_s_per_direction: 525
  scale_up_gb_s_bidirectional: 1050
  scale_up_topology: mesh
  scale_up_domain: 8
  availability: shipping
  date: 2024-09
  date_kind: release
  aliases: [HL-325L, Gaudi 3 HL-325L]
  not_applicable: [fp4_dense_tflops, fp64_tflops, fp64_matrix_tflops]
  unconfirmed: [scale_up_gb_s_per_direction, scale_up_gb_s_bidirectional]
  source: stas00/ml-engineering (2026-08); Epoch AI chip dataset
  as_of: '2026-12-25'
  note: Intel's white paper reaches 1,835 TFLOPS with a higher clock than the product has. Its 24 ports
    carry 600 GB/s; that 21 of them serve scale-up is assumed from Gaudi 2.

- id: tpu-v5e
  name: TPU v5e
  vendor: Google
  form: module
  memory_gb: 16
  bandwidth_tb_s: 0.819
  bf16_dense_tflops: 197
  tdp_w: 140
  scale_up_link: ICI 4 links
  scale_up_gb_s_per_direction: 180
  scale_up_gb_s_bidirectional: 360
  scale_up_topology: 2D torus
  scale_up_domain: 256
  die_area_mm2: 325
  availability: cloud-only
  date: 2023-08
  date_kind: release
  aliases: [v5e, tpu-v5litepod]
  not_applicable: [fp8_dense_tflops, fp4_dense_tflops, fp64_tflops, fp64_matrix_tflops]
  unconfirmed: [tdp_w]
  source: stas00/ml-engineering (2026-08); JAX scaling book; Epoch AI chip dataset
  as_of: '2026-12-25'
  note: The link rate adds up all four links. INT8 runs at 394 TOPS. Rated power is an estimate, as Google
    gives none.

- id: tpu-v5p
  name: TPU v5p
  vendor: Google
  form: module
  memory_gb: 95
  bandwidth_tb_s: 2.765
  bf16_dense_tflops: 459
  scale_up_link: ICI 6 links
  scale_up_gb_s_per_direction: 540
  scale_up_gb_s_bidirectional: 1080
  scale_up_topology: 3D torus
  scale_up_domain: 8960
  availability: cloud-only
  date: 2023-12
  date_kind: release
  aliases: [v5p]
  not_applicable: [fp8_dense_tflops, fp4_dense_tflops, fp64_tflops, fp64_matrix_tflops]
  source: stas00/ml-engineering (2026-08); JAX scaling book; Epoch AI chip dataset
  as_of: '2026-12-25'
  note: The link rate adds up all six links. INT8 runs at 918 TOPS.

- id: tpu-v6e
  name: TPU v6e Trillium
  vendor: Google
  form: module
  memory_gb: 32
  bandwidth_tb_s: 1.64
  bf16_dense_tflops: 918
  fp8_dense_tflops: 918
  scale_up_link: ICI 4 links
  scale_up_gb_s_per_direction: 360
  scale_up_gb_s_bidirectional: 720
  scale_up_topology: 2D torus
  scale_up_domain: 256
  availability: cloud-only
  date: 2024-05
  date_kind: announced
  aliases: [v6e, Trillium]
  not_applicable: [fp4_dense_tflops, fp64_tflops, fp64_matrix_tflops]
  source: stas00/ml-engineering (2026-08); JAX scaling book; Epoch AI chip dataset
  as_of: '2026-12-25'
  note: The link rate adds up all four links. INT8 runs at 1,836 TOPS.

- id: tpu-v7
  name: TPU7x Ironwood
  vendor: Google
  form: module
  memory_gb: 192
  bandwidth_tb_s: 7.37
  bf16_dense_tflops: 2307
  fp8_dense_tflops: 4614
  tdp_w: 980
  scale_up_link: ICI 6 links
  scale_up_gb_s_per_direction: 600
  scale_up_gb_s_bidirectional: 1200
  scale_up_topology: 3D torus
  scale_up_domain: 9216
  availability: cloud-only
  date: 2026-03
  date_kind: general availability
  aliases: [TPU7x, tpu-v7x, Ironwood]
  not_applicable: [fp64_tflops, fp64_matrix_tflops]
  unconfirmed: [tdp_w]
  source: stas00/ml-engineering (2026-08); Epoch AI chip dataset; SemiAnalysis InferenceX-app; Cloud TPU
    release notes (second-hand)
  as_of: '2026-12-25'
  note: Rated power comes from analysts.

- id: trainium2
  name: Trainium2
  vendor: AWS
  form: module
  memory_gb: 96
  bandwidth_tb_s: 2.9
  bf16_dense_tflops: 667
  fp8_dense_tflops: 1299
  tdp_w: 500
  scale_up_link: NeuronLink-v3
  scale_up_gb_s_per_direction: 640
  scale_up_gb_s_bidirectional: 1280
  scale_up_topology: point-to-point
  scale_up_domain: 64
  availability: cloud-only
  date: 2024-12
  date_kind: release
  aliases: [AWS Trainium2, trn2]
  not_applicable: [fp4_dense_tflops, fp64_tflops, fp64_matrix_tflops]
  unconfirmed: [tdp_w, scale_up_gb_s_per_direction]
  source: AWS Neuron docs (2026-08); stas00/ml-engineering (2026-08); Epoch AI chip dataset
  as_of: '2026-12-25'
  note: AWS does not say whether its 1.28 TB/s link rate is one way or both; both is assumed. An instance
    has 16 chips and an UltraServer 64.

- id: trainium3
  name: Trainium3
  vendor: AWS
  form: module
  memory_gb: 144
  bandwidth_tb_s: 4.9
  bf16_dense_tflops: 671
  fp8_dense_tflops: 2517
  fp4_dense_tflops: 2517
  scale_up_link: NeuronLink-v4
  scale_up_gb_s_per_direction: 1280
  scale_up_gb_s_bidirectional: 2560
  scale_up_topology: switched
  scale_up_domain: 144
  availability: cloud-only
  date: 2025-12
  date_kind: general availability
  aliases: [AWS Trainium3, trn3]
  not_applicable: [fp64_tflops, fp64_matrix_tflops]
  unconfirmed: [date, scale_up_gb_s_per_direction]
  source: AWS Neuron docs (2026-08)
  as_of: '2026-12-25'
  note: AWS does not say whether its 2.56 TB/s link rate is one way or both, and the PCIe links that it
    lists total just 704 GB/s both ways. BF16 barely moves from Trainium2. A domain has 64 or 144 chips.

- id: inferentia2
  name: Inferentia2
  vendor: AWS
  form: module
  memory_gb: 32
  bandwidth_tb_s: 0.82
  bf16_dense_tflops: 190
  fp8_dense_tflops: 190
  scale_up_link: NeuronLink-v2
  scale_up_gb_s_per_direction: 96
  scale_up_gb_s_bidirectional: 192
  scale_up_topology: point-to-point
  scale_up_domain: 12
  availability: cloud-only
  date: 2023-04
  date_kind: release
  aliases: [AWS Inferentia2, inf2]
  not_applicable: [fp4_dense_tflops, fp64_tflops, fp64_matrix_tflops]
  unconfirmed: [scale_up_gb_s_per_direction]
  source: AWS Neuron docs (2026-08); Epoch AI chip dataset
  as_of: '2026-12-25'
  note: 'AWS states its rates in GiB/s: 820 for memory, and 192 for the link without saying in which direction.'
