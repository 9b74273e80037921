# Architecture figures from each model's config.json, under that file's keys. `names` are the models that share them.
# `checked: false` marks figures that were not compared with the published file.
- names: [Llama 3.1 8B, DeepSeek R1 Distill Llama 8B]
  repository: meta-llama/Llama-3.1-8B
  checked: true
  config:
    model_type: llama
    num_hidden_layers: 32
    hidden_size: 4096
    num_attention_heads: 32
    num_key_value_heads: 8
    intermediate_size: 14336
    vocab_size: 128256
    max_position_embeddings: 131072
- names: [Llama 3.1 70B, Llama 3.3 70B, DeepSeek R1 Distill Llama 70B]
  repository: meta-llama/Llama-3.1-70B
  checked: true
  config:
    model_type: llama
    num_hidden_layers: 80
    hidden_size: 8192
    num_attention_heads: 64
    num_key_value_heads: 8
    intermediate_size: 28672
    vocab_size: 128256
    max_position_embeddings: 131072
- names: [Llama 3.1 405B, Llama 3 405B]
  repository: meta-llama/Llama-3.1-405B
  checked: true
  config:
    model_type: llama
    num_hidden_layers: 126
    hidden_size: 16384
    num_attention_heads: 128
    num_key_value_heads: 8
    intermediate_size: 53248
    vocab_size: 128256
    max_position_embeddings: 131072
- names: [Llama 3 8B]
  repository: meta-llama/Meta-Llama-3-8B
  checked: false
  config:
    model_type: llama
    num_hidden_layers: 32
    hidden_size: 4096
    num_attention_heads: 32
    num_key_value_heads: 8
    intermediate_size: 14336
    vocab_size: 128256
    max_position_embeddings: 8192
- names: [Llama 3 70B]
  repository: meta-llama/Meta-Llama-3-70B
  checked: false
  config:
    model_type: llama
    num_hidden_layers: 80
    hidden_size: 8192
    num_attention_heads: 64
    num_key_value_heads: 8
    intermediate_size: 28672
    vocab_size: 128256
    max_position_embeddings: 8192
- names: [Llama 3.2 3B]
  repository: meta-llama/Llama-3.2-3B
  checked: false
  config:
    model_type: llama
    num_hidden_layers: 28
    hidden_size: 3072
    num_attention_heads: 24
    num_key_value_heads: 8
    intermediate_size: 8192
    vocab_size: 128256
    max_position_embeddings: 131072
    tie_word_embeddings: true
- names: [Llama 2 7B]
  repository: meta-llama/Llama-2-7b-hf
  checked: false
  config:
    model_type: llama
    num_hidden_layers: 32
    hidden_size: 4096
    num_attention_heads: 32
    num_key_value_heads: 32
    intermediate_size: 11008
    vocab_size: 32000
    max_position_embeddings: 4096
- names: [Llama 2 13B]
  repository: meta-llama/Llama-2-13b-hf
  checked: false
  config:
    model_type: llama
    num_hidden_layers: 40
    hidden_size: 5120
    num_attention_heads: 40
    num_key_value_heads: 40
    intermediate_size: 13824
    vocab_size: 32000
    max_position_embeddings: 4096
- names: [Llama 2 70B]
  repository: meta-llama/Llama-2-70b-hf
  checked: false
  config:
    model_type: llama
    num_hidden_layers: 80
    hidden_size: 8192
    num_attention_heads: 64
    num_key_value_heads: 8
    intermediate_size: 28672
    vocab_size: 32000
    max_position_embeddings: 4096
- names: [Llama 4 Scout, Llama 4 Scout 17B 16E]
  repository: meta-llama/Llama-4-Scout-17B-16E-Instruct
  checked: false
  config:
    model_type: llama4
    num_hidden_layers: 48
    hidden_size: 5120
    num_attention_heads: 40
    num_key_value_heads: 8
    head_dim: 128
    intermediate_size: 8192
    vocab_size: 202048
    max_position_embeddings: 10485760
    num_local_experts: 16
    intermediate_size_mlp: 16384
    num_experts_per_tok: 1
    attention_chunk_size: 8192
- names: [Llama 4 Maverick, Llama 4 Maverick 17B 128E]
  repository: meta-llama/Llama-4-Maverick-17B-128E-Instruct
  checked: false
  config:
    model_type: llama4
    num_hidden_layers: 48
    hidden_size: 5120
    num_attention_heads: 40
    num_key_value_heads: 8
    head_dim: 128
    intermediate_size: 8192
    vocab_size: 202048
    max_position_embeddings: 1048576
    num_local_experts: 128
    interleave_moe_layer_step: 2
    intermediate_size_mlp: 16384
    num_experts_per_tok: 1
    attention_chunk_size: 8192
- names: [Mistral 7B v0.3]
  repository: mistralai/Mistral-7B-v0.3
  checked: false
  config:
    model_type: mistral
    num_hidden_layers: 32
    hidden_size: 4096
    num_attention_heads: 32
    num_key_value_heads: 8
    intermediate_size: 14336
    vocab_size: 32768
    max_position_embeddings: 32768
- names: [Mixtral 8x7B, Mixtral 8x7B v0.1]
  repository: mistralai/Mixtral-8x7B-v0.1
  checked: true
  config:
    model_type: mixtral
    num_hidden_layers: 32
    hidden_size: 4096
    num_attention_heads: 32
    num_key_value_heads: 8
    intermediate_size: 14336
    vocab_size: 32000
    max_position_embeddings: 32768
    num_local_experts: 8
    num_experts_per_tok: 2
- names: [Mixtral 8x22B, Mixtral 8x22B v0.1]
  repository: mistralai/Mixtral-8x22B-v0.1
  checked: false
  config:
    model_type: mixtral
    num_hidden_layers: 56
    hidden_size: 6144
    num_attention_heads: 48
    num_key_value_heads: 8
    intermediate_size: 16384
    vocab_size: 32000
    max_position_embeddings: 65536
    num_local_experts: 8
    num_experts_per_tok: 2
- names: [Qwen2.5 7B, Qwen2 7B]
  repository: Qwen/Qwen2.5-7B-Instruct
  checked: true
  config:
    model_type: qwen2
    num_hidden_layers: 28
    hidden_size: 3584
    num_attention_heads: 28
    num_key_value_heads: 4
    intermediate_size: 18944
    vocab_size: 152064
    max_position_embeddings: 32768
- names: [Qwen2.5 32B, Qwen2.5 Coder 32B, DeepSeek R1 Distill Qwen 32B]
  repository: Qwen/Qwen2.5-32B-Instruct
  checked: false
  config:
    model_type: qwen2
    num_hidden_layers: 64
    hidden_size: 5120
    num_attention_heads: 40
    num_key_value_heads: 8
    intermediate_size: 27648
    vocab_size: 152064
    max_position_embeddings: 32768
- names: [Qwen2.5 72B, Qwen2 72B]
  repository: Qwen/Qwen2.5-72B-Instruct
  checked: false
  config:
    model_type: qwen2
    num_hidden_layers: 80
    hidden_size: 8192
    num_attention_heads: 64
    num_key_value_heads: 8
    intermediate_size: 29568
    vocab_size: 152064
    max_position_embeddings: 32768
- names: [Qwen3 8B]
  repository: Qwen/Qwen3-8B
  checked: true
  config:
    model_type: qwen3
    num_hidden_layers: 36
    hidden_size: 4096
    num_attention_heads: 32
    num_key_value_heads: 8
    head_dim: 128
    intermediate_size: 12288
    vocab_size: 151936
    max_position_embeddings: 40960
- names: [Qwen3 14B]
  repository: Qwen/Qwen3-14B
  checked: false
  config:
    model_type: qwen3
    num_hidden_layers: 40
    hidden_size: 5120
    num_attention_heads: 40
    num_key_value_heads: 8
    head_dim: 128
    intermediate_size: 17408
    vocab_size: 151936
    max_position_embeddings: 40960
- names: [Qwen3 32B]
  repository: Qwen/Qwen3-32B
  checked: true
  config:
    model_type: qwen3
    num_hidden_layers: 64
    hidden_size: 5120
    num_attention_heads: 64
    num_key_value_heads: 8
    head_dim: 128
    intermediate_size: 25600
    vocab_size: 151936
    max_position_embeddings: 40960
- names: [Qwen3 30B A3B]
  repository: Qwen/Qwen3-30B-A3B
  checked: true
  config:
    model_type: qwen3_moe
    num_hidden_layers: 48
    hidden_size: 2048
    num_attention_heads: 32
    num_key_value_heads: 4
    head_dim: 128
    vocab_size: 151936
    max_position_embeddings: 40960
    num_experts: 128
    num_experts_per_tok: 8
    moe_intermediate_size: 768
- names: [Qwen3 235B A22B, Qwen3 235B]
  repository: Qwen/Qwen3-235B-A22B
  checked: true
  config:
    model_type: qwen3_moe
    num_hidden_layers: 94
    hidden_size: 4096
    num_attention_heads: 64
    num_key_value_heads: 4
    head_dim: 128
    vocab_size: 151936
    max_position_embeddings: 40960
    num_experts: 128
    num_experts_per_tok: 8
    moe_intermediate_size: 1536
- names: [DeepSeek V3, DeepSeek R1, DeepSeek V3 0324, DeepSeek R1 0528, DeepSeek V3.1]
  repository: deepseek-ai/DeepSeek-V3
  checked: true
  config:
    model_type: deepseek_v3
    num_hidden_layers: 61
    hidden_size: 7168
    num_attention_heads: 128
    intermediate_size: 18432
    vocab_size: 129280
    max_position_embeddings: 163840
    n_routed_experts: 256
    first_k_dense_replace: 3
    kv_lora_rank: 512
    q_lora_rank: 1536
    qk_nope_head_dim: 128
    qk_rope_head_dim: 64
    v_head_dim: 128
    n_shared_experts: 1
    num_experts_per_tok: 8
    moe_intermediate_size: 2048
    quantization_config: {quant_method: fp8}
- names: [Kimi K2]
  repository: moonshotai/Kimi-K2-Instruct
  checked: false
  config:
    model_type: kimi_k2
    num_hidden_layers: 61
    hidden_size: 7168
    num_attention_heads: 64
    intermediate_size: 18432
    vocab_size: 163840
    max_position_embeddings: 131072
    n_routed_experts: 384
    first_k_dense_replace: 1
    kv_lora_rank: 512
    q_lora_rank: 1536
    qk_nope_head_dim: 128
    qk_rope_head_dim: 64
    v_head_dim: 128
    n_shared_experts: 1
    num_experts_per_tok: 8
    moe_intermediate_size: 2048
    quantization_config: {quant_method: fp8}
- names: [gpt-oss-120b]
  repository: openai/gpt-oss-120b
  checked: true
  config:
    model_type: gpt_oss
    num_hidden_layers: 36
    hidden_size: 2880
    num_attention_heads: 64
    num_key_value_heads: 8
    head_dim: 64
    intermediate_size: 2880
    vocab_size: 201088
    max_position_embeddings: 131072
    num_local_experts: 128
    num_experts_per_tok: 4
    attention_bias: true
    sliding_window: 128
    quantization_config: {quant_method: mxfp4}
- names: [gpt-oss-20b]
  repository: openai/gpt-oss-20b
  checked: false
  config:
    model_type: gpt_oss
    num_hidden_layers: 24
    hidden_size: 2880
    num_attention_heads: 64
    num_key_value_heads: 8
    head_dim: 64
    intermediate_size: 2880
    vocab_size: 201088
    max_position_embeddings: 131072
    num_local_experts: 32
    num_experts_per_tok: 4
    attention_bias: true
    sliding_window: 128
    quantization_config: {quant_method: mxfp4}
- names: [Gemma 3 27B]
  repository: google/gemma-3-27b-it
  checked: true
  config:
    model_type: gemma3
    num_hidden_layers: 62
    hidden_size: 5376
    num_attention_heads: 32
    num_key_value_heads: 16
    head_dim: 128
    intermediate_size: 21504
    vocab_size: 262208
    max_position_embeddings: 131072
    sliding_window: 1024
