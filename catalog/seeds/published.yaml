# Figures from SemiAnalysis InferenceMAX (Apache-2.0), October 2025, rounded to four digits.
# One layout for each model, accelerator and length: the best rate per accelerator within 25 ms a token at p99,
# or within the limits of the preset of that length.
# A load is: requests at once, output tokens/s, p99 first token ms, p99 ms a token.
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
- id: 70b-h100-8k1k
  model: nvidia/Llama-3.3-70B-Instruct-FP8
  hardware: h100
  engine: vllm
  precision: fp8
  accelerator_count: 8
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 384, 701.1, 10.41]
  - [8, 659.8, 1643, 12.34]
  - [16, 966.7, 3407, 17.82]
  - [32, 1400, 6996, 25.52]
  - [64, 1762, 14010, 41.32]
- id: 70b-h200-8k1k
  model: nvidia/Llama-3.3-70B-Instruct-FP8
  hardware: h200
  engine: trt
  precision: fp8
  accelerator_count: 2
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 266.5, 2018, 15]
  - [8, 438.8, 4184, 19.27]
  - [16, 648.9, 8502, 28.12]
  - [32, 883.8, 16010, 43.52]
  - [64, 1021, 32190, 76.22]
  - [128, 1127, 63930, 137.8]
- id: 70b-b200-8k1k
  model: nvidia/Llama-3.3-70B-Instruct-FP8
  hardware: b200
  engine: trt
  precision: fp8
  accelerator_count: 1
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 227.3, 1723, 17.55]
  - [8, 392.8, 3472, 20.9]
  - [16, 596, 7149, 28.69]
  - [32, 819, 13680, 43.98]
  - [64, 1022, 27280, 73.83]
  - [128, 1045, 83710, 79.83]
- id: 70b-mi300x-8k1k
  model: amd/Llama-3.3-70B-Instruct-FP8-KV
  hardware: mi300x
  engine: vllm
  precision: fp8
  accelerator_count: 4
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 287.8, 2199, 13.69]
  - [8, 436.5, 3736, 19.27]
  - [16, 684, 7094, 24.51]
  - [32, 954.3, 13410, 37.6]
  - [64, 1093, 26790, 68.98]
- id: 70b-mi325x-8k1k
  model: amd/Llama-3.3-70B-Instruct-FP8-KV
  hardware: mi325x
  engine: vllm
  precision: fp8
  accelerator_count: 1
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 140.9, 4094, 27.79]
  - [8, 199.6, 8970, 43.09]
  - [16, 342.9, 15920, 49.3]
  - [32, 449.6, 31570, 79.59]
  - [64, 518.9, 62650, 147.4]
- id: 70b-mi355x-8k1k
  model: amd/Llama-3.3-70B-Instruct-FP8-KV
  hardware: mi355x
  engine: vllm
  precision: fp8
  accelerator_count: 4
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 363.1, 1036, 10.8]
  - [8, 584.4, 2080, 14.23]
  - [16, 989.9, 3751, 16.72]
  - [32, 1470, 7151, 23.6]
  - [64, 1884, 13850, 39.1]
- id: gptoss-h100-1k1k
  model: openai/gpt-oss-120b
  hardware: h100
  engine: vllm
  precision: fp4
  accelerator_count: 2
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 616.8, 114.3, 6.409]
  - [8, 1033, 224.1, 7.913]
  - [16, 1625, 396.9, 9.966]
  - [32, 2435, 784.5, 13.29]
  - [64, 3599, 1568, 18.2]
- id: gptoss-mi300x-1k1k
  model: openai/gpt-oss-120b
  hardware: mi300x
  engine: vllm
  precision: fp4
  accelerator_count: 4
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 705.8, 1673, 6.472]
  - [8, 1280, 2603, 6.808]
  - [16, 2032, 3951, 9.694]
  - [32, 3033, 3579, 12.57]
  - [64, 4496, 1843, 16.84]
- id: gptoss-mi325x-1k1k
  model: openai/gpt-oss-120b
  hardware: mi325x
  engine: vllm
  precision: fp4
  accelerator_count: 2
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 660.6, 1839, 6.162]
  - [8, 1130, 2150, 7.634]
  - [16, 1796, 2653, 9.282]
  - [32, 2722, 1967, 12.77]
  - [64, 4087, 2296, 18.12]
- id: gptoss-h100-8k1k
  model: openai/gpt-oss-120b
  hardware: h100
  engine: vllm
  precision: fp4
  accelerator_count: 4
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 690.9, 356.9, 5.66]
  - [8, 1148, 844.8, 7.057]
  - [16, 1724, 1696, 9.811]
  - [32, 2459, 3501, 14.34]
  - [64, 3163, 6979, 22.73]
- id: gptoss-h200-8k1k
  model: openai/gpt-oss-120b
  hardware: h200
  engine: trt
  precision: fp4
  accelerator_count: 1
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 492.9, 827.4, 8.11]
  - [8, 776.6, 1636, 10.44]
  - [16, 1050, 3455, 16.07]
  - [32, 1410, 6209, 25.04]
  - [64, 1672, 27550, 35.86]
- id: gptoss-b200-8k1k
  model: openai/gpt-oss-120b
  hardware: b200
  engine: trt
  precision: fp4
  accelerator_count: 2
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 1075, 261.2, 3.65]
  - [8, 1774, 451.7, 4.505]
  - [16, 2517, 915.6, 6.433]
  - [32, 3776, 1671, 8.999]
  - [64, 5590, 3324, 12.44]
- id: gptoss-mi300x-8k1k
  model: openai/gpt-oss-120b
  hardware: mi300x
  engine: vllm
  precision: fp4
  accelerator_count: 1
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 384.5, 1879, 11]
  - [8, 601.8, 3190, 14.11]
  - [16, 745.6, 5550, 24.48]
  - [32, 1055, 10380, 34.84]
  - [64, 1275, 19040, 56.44]
- id: gptoss-mi325x-8k1k
  model: openai/gpt-oss-120b
  hardware: mi325x
  engine: vllm
  precision: fp4
  accelerator_count: 1
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 473.9, 1489, 8.521]
  - [8, 716.3, 2595, 11.8]
  - [16, 956.7, 4907, 19.22]
  - [32, 1252, 8695, 29.19]
  - [64, 1610, 15940, 45.92]
- id: gptoss-mi355x-8k1k
  model: openai/gpt-oss-120b
  hardware: mi355x
  engine: vllm
  precision: fp4
  accelerator_count: 1
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 803.8, 914.4, 5.04]
  - [8, 1246, 1325, 6.503]
  - [16, 1733, 2417, 10.02]
  - [32, 2345, 4451, 14.83]
  - [64, 3107, 7397, 22.98]
- id: dsr1-h200-1k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: h200
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 312.1, 259.3, 12.56]
  - [8, 538.8, 597.3, 15.31]
  - [16, 838, 689.6, 19.26]
  - [32, 1230, 1203, 26.57]
  - [64, 1834, 2282, 36.01]
- id: dsr1-b200-1k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: b200
  engine: trt
  precision: fp8
  accelerator_count: 8
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 262.4, 605.9, 14.82]
  - [8, 495.4, 1222, 16.18]
  - [16, 819.1, 2260, 20.18]
  - [32, 1315, 4465, 24.66]
  - [64, 2074, 4822, 28.57]
- id: dsr1-mi300x-1k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: mi300x
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 178.6, 1104, 22.06]
  - [8, 325.2, 1212, 24.53]
  - [16, 552, 1519, 28.91]
  - [32, 891.5, 2506, 36.46]
  - [64, 1468, 3627, 44.77]
- id: dsr1-mi325x-1k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: mi325x
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 176.2, 837.7, 22.25]
  - [8, 333.2, 1010, 23.68]
  - [16, 612.3, 1368, 25.77]
  - [32, 1036, 2236, 30.86]
  - [64, 1612, 3882, 40.15]
- id: dsr1-mi355x-1k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: mi355x
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 1024
  output_tokens: 1024
  loads:
  - [4, 213.7, 194.4, 18.6]
  - [8, 396.3, 408.5, 20.27]
  - [16, 699.2, 562.2, 23.09]
  - [32, 1186, 1142, 27.1]
  - [64, 2037, 1570, 31.71]
- id: dsr1-mi300x-8k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: mi300x
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 156.5, 2770, 26.24]
  - [8, 268.4, 4824, 30.33]
  - [16, 448, 8449, 36.07]
  - [32, 573.5, 16100, 59.37]
  - [64, 807.6, 30390, 90.17]
- id: dsr1-mi325x-8k1k
  model: deepseek-ai/DeepSeek-R1-0528
  hardware: mi325x
  engine: sglang
  precision: fp8
  accelerator_count: 8
  input_tokens: 8192
  output_tokens: 1024
  loads:
  - [4, 161.9, 2338, 24.77]
  - [8, 289.1, 4034, 27.87]
  - [16, 467, 7349, 34.4]
  - [32, 686.5, 13470, 49.75]
  - [64, 897.3, 26270, 78.7]
