"""Counts worked out for a model of two layers, and those that checkpoints publish."""

import pytest

from tco.problems import BadInput

DENSE = {"model_type": "llama", "num_hidden_layers": 2, "hidden_size": 100, "num_attention_heads": 2}
DENSE |= {"intermediate_size": 20, "vocab_size": 100}
MIXED = DENSE | {"num_experts": 4, "moe_intermediate_size": 80, "num_experts_per_tok": 1}
EMBEDDINGS, ATTENTION, BLOCK, EXPERTS, ROUTER, NORMS = 20_000, 40_000, 6000, 96_000, 400, 500
FP8 = {"quant_method": "fp8"}


@pytest.mark.parametrize(
    ("change", "expert_bits", "attention_bits"),
    [
        ({"quantization_config": FP8}, 8, 8),
        ({"quantization_config": FP8, "expert_dtype": "fp4"}, 4.25, 8),
        ({"quantization_config": FP8 | {"expert_dtype": "fp4"}}, 4.25, 8),
        ({"expert_dtype": "fp4"}, 4.25, 16),
        ({"quantization_config": {"quant_algo": "NVFP4"}, "expert_dtype": "fp4"}, 4.5, 4.5),
    ],
)
def test_experts_have_their_own_width(read_json, change, expert_bits, attention_bits):
    bits = 2 * EXPERTS * expert_bits + 2 * ATTENTION * attention_bits + (EMBEDDINGS + 2 * ROUTER + NORMS) * 16
    assert read_json(MIXED | change).shape.checkpoint_bytes == bits / 8


@pytest.mark.parametrize(
    ("change", "dense", "routed"),
    [
        ({"num_experts_per_tok": None, "top_k_experts": 1, "enable_moe_block": True}, 2, 2),
        ({"enable_moe_block": False}, 2, 0),
        ({"num_experts_per_tok": None, "num_experts_per_token": 1}, 0, 2),
        ({"moe_layer_freq": [0, 1]}, 1, 1),
        ({"mlp_layer_types": ["dense", "sparse"]}, 1, 1),
    ],
)
def test_newer_expert_keys(read_json, change, dense, routed):
    total = EMBEDDINGS + 2 * ATTENTION + NORMS + dense * BLOCK + routed * (EXPERTS + ROUTER)
    shape = read_json(MIXED | change).shape
    assert (shape.total_params, shape.params_per_token) == (total, total - routed * 72_000)


@pytest.mark.parametrize(("kinds", "attention", "kv_bytes"), [([1, 1], 80_000, 800), ([0, 1], 90_000, 400)])
def test_only_full_attention_keeps_a_cache(read_json, kinds, attention, kv_bytes):
    shape = read_json(DENSE | {"attn_type_list": kinds}).shape
    assert shape.total_params == EMBEDDINGS + attention + 2 * BLOCK + NORMS
    assert shape.kv_bytes_per_token() == kv_bytes


def test_a_state_precision_is_no_sign_of_mamba_layers(read_json):
    linear = {
        f"linear_{key}": 2 for key in ("num_key_heads", "key_head_dim", "num_value_heads", "value_head_dim")
    }
    config = DENSE | linear | {"full_attention_interval": 2, "mamba_ssm_dtype": "float32"}
    assert read_json(config).shape.cacheless_layers == 1
    for change in ({"mamba_d_state": 16}, {"attn_type_list": [1, 2]}, {"attn_type_list": [1]}):
        with pytest.raises(BadInput, match=next(iter(change))):
            read_json(config | change)


NEMOTRON = {"model_type": "nemotron_h", "vocab_size": 131_072, "head_dim": 128, "n_groups": 8}
NEMOTRON |= {"ssm_state_size": 128, "conv_kernel": 4}
NANO_9B = NEMOTRON | {"num_hidden_layers": 56, "hybrid_override_pattern": "M" * 27 + "*" * 4 + "-" * 25}
NANO_9B |= {"hidden_size": 4480, "intermediate_size": 15_680, "mamba_num_heads": 128, "mamba_head_dim": 80}
NANO_9B |= {"num_attention_heads": 40, "num_key_value_heads": 8}
NANO_30B = NEMOTRON | {
    "num_hidden_layers": 52,
    "layers_block_type": ["mamba", "moe"] * 23 + ["attention"] * 6,
}
NANO_30B |= {"hidden_size": 2688, "mamba_num_heads": 64, "mamba_head_dim": 64, "n_routed_experts": 128}
NANO_30B |= {"num_attention_heads": 32, "num_key_value_heads": 2, "num_experts_per_tok": 6}
NANO_30B |= {"moe_intermediate_size": 1856, "moe_shared_expert_intermediate_size": 3712}


@pytest.mark.parametrize(
    ("config", "published_params", "kv_bytes"),
    [(NANO_9B, 8_888_227_328, 16_384), (NANO_30B, 31_577_937_344, 6144)],
)
def test_mamba_hybrids_match_their_published_checkpoints(read_json, config, published_params, kv_bytes):
    shape = read_json(config).shape
    assert (shape.total_params, shape.kv_bytes_per_token()) == (published_params, kv_bytes)


@pytest.mark.parametrize("pattern", [None, "M*", "M*" * 27 + "MX"])
def test_a_pattern_must_name_every_layer(read_json, pattern):
    with pytest.raises(BadInput, match="hybrid_override_pattern"):
        read_json(NANO_9B | {"hybrid_override_pattern": pattern})
