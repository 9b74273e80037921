"""What a model's code fixes and its config.json therefore leaves out, by `model_type`."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Family:
    tied: bool = False
    gated: bool = True
    """Three matrices in each feed-forward block, not two."""
    norms: int = 2
    """In each layer."""
    qkv_bias: bool = False
    biases: bool = False
    """On every projection and norm."""
    head_norms: bool = False
    learned_positions: bool = False
    expert_biases: bool = False
    router_bias: bool = False
    sinks: bool = False
    gated_queries: bool = False
    full_every: int | None = None
    """Every nth layer attends to everything and the others slide. 0: all slide. None: none does."""
    defaults: Mapping[str, int] = field(default_factory=dict)


_PLAIN = Family()
_GPT2 = Family(tied=True, gated=False, biases=True, learned_positions=True)
_GEMMA3 = Family(
    tied=True,
    norms=4,
    head_norms=True,
    full_every=6,
    defaults={
        "vocab_size": 262_208,
        "head_dim": 256,
        "num_attention_heads": 8,
        "num_key_value_heads": 4,
        "sliding_window": 4096,
        "max_position_embeddings": 131_072,
    },
)

FAMILIES: dict[str, Family] = {
    **dict.fromkeys(("llama", "llama4", "granite", "granitemoe", "deepseek", "deepseek_v2"), _PLAIN),
    **dict.fromkeys(("olmo2", "olmo3", "olmoe", "internlm2", "exaone", "smollm3", "minimax_m2"), _PLAIN),
    **dict.fromkeys(
        ("mistral", "ministral", "ministral3", "mixtral", "phi3", "phimoe"), Family(full_every=0)
    ),
    **dict.fromkeys(("qwen2", "qwen2_moe", "qwen2_vl", "qwen2_5_vl"), Family(qkv_bias=True)),
    **dict.fromkeys(("qwen3", "qwen3_moe", "qwen3_vl", "qwen3_vl_moe"), Family(head_norms=True)),
    **dict.fromkeys(("qwen3_next", "qwen3_5", "qwen3_5_moe"), Family(head_norms=True, gated_queries=True)),
    **dict.fromkeys(("deepseek_v3", "kimi_k2", "glm4_moe", "glm4_moe_lite"), Family(router_bias=True)),
    **dict.fromkeys(("gpt2", "gpt_bigcode", "opt"), _GPT2),
    "gemma": Family(tied=True),
    "gemma2": Family(tied=True, norms=4, full_every=2),
    "gemma3": _GEMMA3,
    "gpt_oss": Family(expert_biases=True, router_bias=True, sinks=True, full_every=2),
    "gpt_neox": Family(gated=False, biases=True),
    "gptj": Family(gated=False, biases=True, norms=1),
    "phi": Family(gated=False, biases=True, norms=1),
    "bloom": Family(tied=True, gated=False, biases=True),
    "falcon": Family(tied=True, gated=False),
    "nemotron": Family(gated=False),
    "nemotron_h": Family(gated=False, norms=1),
    "starcoder2": Family(tied=True, gated=False, biases=True, full_every=0),
    "cohere": Family(tied=True, norms=1),
    "cohere2": Family(tied=True, norms=1, full_every=4),
}
