# Figures from SemiAnalysis InferenceMAX (Apache-2.0), October 2025, rounded to four digits.
# For each accelerator, the layout with the best rate per accelerator within 25 ms a token at p99,
# or else the largest. A load is: requests at once, output tokens/s, p99 first token ms, p99 ms a token.
credit:
  publisher: SemiAnalysis InferenceMAX
  licence: Apache-2.0
  url: https://github.com/SemiAnalysisAI/InferenceX
  month: 2025-10
sweeps:
- id: 70b-h100-1k1k
  model: nvidia/Llama-3.3-70B-Instruct-FP8
  hardware: h100
  engine: vllm
  precision: fp8
  accelerator_count: 4
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 333.1, 195.4, 11.62]
  - [8, 645.1, 346.6, 12.19]
  - [16, 1174, 710.8, 13.49]
  - [32, 1901, 1437, 16.77]
  - [64, 3142, 2857, 20.6]
- id: 70b-h200-1k1k
  model: nvidia/Llama-3.3-70B-Instruct-FP8
  hardware: h200
  engine: vllm
  precision: fp8
  accelerator_count: 2
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 276.1, 337.9, 14.05]
  - [8, 535, 605.1, 14.67]
  - [16, 985.9, 1211, 16.06]
  - [32, 1513, 2206, 21.17]
  - [64, 2657, 4761, 24.83]
- id: 70b-b200-1k1k
  model: nvidia/Llama-3.3-70B-Instruct-FP8
  hardware: b200
  engine: vllm
  precision: fp8
  accelerator_count: 2
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 367.4, 171.3, 10.52]
  - [8, 710.8, 413, 11.38]
  - [16, 1330, 838, 13.83]
  - [32, 2406, 1241, 15.06]
  - [64, 3881, 2582, 18.35]
- id: 70b-mi300x-1k1k
  model: amd/Llama-3.3-70B-Instruct-FP8-KV
  hardware: mi300x
  engine: vllm
  precision: fp8
  accelerator_count: 4
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 377.5, 571.1, 10.26]
  - [8, 656.3, 731.2, 11.96]
  - [16, 1153, 1129, 13.76]
  - [32, 1947, 1851, 16.59]
  - [64, 2673, 3994, 24.78]
- id: 70b-mi325x-1k1k
  model: amd/Llama-3.3-70B-Instruct-FP8-KV
  hardware: mi325x
  engine: vllm
  precision: fp8
  accelerator_count: 2
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 276.8, 703.6, 14.03]
  - [8, 517.5, 1189, 15.26]
  - [16, 915.7, 2139, 17.54]
  - [32, 1466, 3998, 22.33]
  - [64, 2055, 7332, 32.5]
- id: 70b-mi355x-1k1k
  model: amd/Llama-3.3-70B-Instruct-FP8-KV
  hardware: mi355x
  engine: vllm
  precision: fp8
  accelerator_count: 1
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 236.1, 487.4, 16.41]
  - [8, 457.7, 736.8, 17.13]
  - [16, 842.9, 1146, 18.75]
  - [32, 1378, 1992, 23.76]
  - [64, 2081, 3791, 32.28]
- id: gptoss-h200-1k1k
  model: openai/gpt-oss-120b
  hardware: h200
  engine: vllm
  precision: fp4
  accelerator_count: 2
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 724.9, 145.6, 5.45]
  - [8, 1202, 227.2, 6.909]
  - [16, 1845, 408.9, 8.847]
  - [32, 2754, 777, 11.72]
  - [64, 4104, 1527, 16]
- id: gptoss-b200-1k1k
  model: openai/gpt-oss-120b
  hardware: b200
  engine: vllm
  precision: fp4
  accelerator_count: 1
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 915, 108.7, 4.293]
  - [8, 1564, 139.5, 5.233]
  - [16, 2409, 255.9, 6.745]
  - [32, 3598, 479.2, 8.992]
  - [64, 5654, 876.4, 11.53]
- id: gptoss-mi355x-1k1k
  model: openai/gpt-oss-120b
  hardware: mi355x
  engine: vllm
  precision: fp4
  accelerator_count: 1
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 895.5, 508.9, 4.326]
  - [8, 1450, 606.4, 5.571]
  - [16, 2275, 1139, 7.218]
  - [32, 3403, 1315, 9.843]
  - [64, 5201, 1775, 12.54]
- id: dsr1-h200-8k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: h200
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 276.3, 1189, 14.39]
  - [8, 458.2, 2678, 17.75]
  - [16, 652.9, 5312, 25.92]
  - [32, 851.7, 10850, 42.4]
  - [64, 1108, 21260, 66.03]
- id: dsr1-b200-8k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: b200
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 316.7, 2413, 12.77]
  - [8, 457, 75780, 16.61]
  - [16, 677.3, 74040, 22.63]
  - [32, 999.5, 78990, 31.35]
  - [64, 1304, 92480, 50.87]
- id: dsr1-mi355x-8k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: mi355x
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 194.5, 1260, 20.53]
  - [8, 341.8, 2439, 23.56]
  - [16, 558.7, 4842, 29.25]
  - [32, 836.9, 8334, 39.3]
  - [64, 1168, 16570, 56.77]
