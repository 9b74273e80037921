"""Count a language model's parameters from its config, which does not state them."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Any

from formats.fields import Fields
from formats.measurements.families import FAMILIES, Family
from tco.numbers import exact
from tco.words import say

MAX_SIZE = 10**10
MAX_LAYERS = 10_000
LAYER_KEYS = ("num_hidden_layers", "n_layer", "num_layers", "n_layers")
_EXPERT_KEYS = ("num_local_experts", "num_experts", "n_routed_experts", "moe_num_experts")
# Each marks layers that the formulas here would miscount.
_UNSUPPORTED = ("mamba", "ssm_", "hybrid_", "block_configs", "linear_attn_config",
                "state_size", "encoder_layers", "is_encoder_decoder", "ffn_config", "num_kv_shared_layers",
                "cross_attention_layers")  # fmt: skip
_CHOSEN_KEYS = ("num_experts_per_tok", "experts_per_token", "num_experts_per_token", "top_k_experts", "moe_k")
_LAYER_KINDS = {"full_attention", "sliding_attention", "chunked_attention", "linear_attention"}


@dataclass(frozen=True)
class Weights:
    """Parameters by part, over all layers. Quantisation treats the parts differently."""

    embeddings: int
    attention: int
    feed_forward: int
    experts: int
    other: int

    @property
    def total(self) -> int:
        return self.embeddings + self.attention + self.feed_forward + self.experts + self.other


class Architecture:
    unsupported: tuple[str, ...] = _UNSUPPORTED

    def __init__(self, config: Fields, model_type: str) -> None:
        self.config = config
        known = FAMILIES.get(model_type.removesuffix("_text"))
        self.known = known is not None
        self.family = known or Family()
        for key, value in config.data.items():
            if value and key.startswith(self.unsupported) and not key.endswith("_dtype"):
                raise config.refuse(
                    key[:60], say("Quotient cannot size this architecture. Type in its shape.")
                )
        self.layers = self._needed(*LAYER_KEYS)
        if self.layers > MAX_LAYERS:
            raise config.refuse(
                LAYER_KEYS[0], say("Is more than the limit of {0} layers.", exact(MAX_LAYERS))
            )
        self.hidden = self._needed("hidden_size", "n_embd", "n_embed", "d_model")
        self.heads = self._needed("num_attention_heads", "n_head", "n_heads")
        self.context = self._size("max_position_embeddings", "n_positions")
        routes = self._size(*_EXPERT_KEYS) > 1 and config.flag("enable_moe_block") is not False
        self.experts = self._size(*_EXPERT_KEYS) if routes else 0
        self.chosen = self.experts and self._needed(*_CHOSEN_KEYS)
        self.latent = self._size("kv_lora_rank")
        self.window = self._size("sliding_window", "attention_chunk_size")
        self.kinds = self._layer_kinds()

    def shape(self) -> dict[str, Any]:
        """The fields of a `ModelShape`."""
        weights = self.weights()
        sliding = self.kinds.count("sliding_attention") + self.kinds.count("chunked_attention")
        idle = weights.experts // self.experts * (self.experts - self.chosen) if self.experts else 0
        return {
            "total_params": weights.total,
            "active_params": weights.total - idle if self.experts else None,
            "layers": self.layers,
            "hidden": self.hidden,
            "heads": self.heads,
            "kv_heads": None if self.latent else self._kv_heads(),
            "head_dim": self._head_dim(),
            "latent_dim": self.latent + self._needed("qk_rope_head_dim") if self.latent else None,
            "sliding_layers": sliding,
            "sliding_window": self._needed("sliding_window", "attention_chunk_size") if sliding else None,
            "cacheless_layers": self.kinds.count("linear_attention"),
            "max_context": self.context or None,
            "experts": self.experts,
            "experts_per_token": self.chosen,
            "expert_params": weights.experts or None,
            "embedding_params": weights.embeddings,
        }

    def weights(self) -> Weights:
        family, hidden = self.family, self.hidden
        tied = self.config.flag("tie_word_embeddings")
        matrices = 1 if (family.tied if tied is None else tied) else 2
        positions = self.context if family.learned_positions else 0
        linear = self.kinds.count("linear_attention")
        attention = (self.layers - linear) * (self._latent_attention() if self.latent else self._attention())
        routed = self._expert_layers()
        # Gemma 4, the only family with this key, runs its experts beside each layer's dense block.
        dense = self.layers if self.config.flag("enable_moe_block") else self.layers - routed
        feed_forward = dense and dense * self._block(self._dense_width(), family.biases)
        experts = routers = 0
        if routed:
            width = self._needed("moe_intermediate_size", "intermediate_size")
            experts = routed * self.experts * self._block(width, family.expert_biases)
            routers = routed * self.experts * (hidden + family.router_bias)
            feed_forward += routed * self._shared_experts(width)
        return Weights(
            embeddings=(matrices * self._needed("vocab_size", "padded_vocab_size") + positions) * hidden,
            attention=attention + (linear and linear * self._linear_attention()),
            feed_forward=feed_forward,
            experts=experts,
            other=routers + (self.layers * family.norms + 1) * hidden * (1 + family.biases),
        )

    def _size(self, *keys: str) -> int:
        """The first of these keys that is stated or that the family implies, else 0."""
        for key in keys:
            if size := self.config.count(key):
                if size > MAX_SIZE:
                    raise self.config.refuse(key, say("Is far larger than in any model. Check the file."))
                return size
        return self.family.defaults.get(keys[0], 0)

    def _needed(self, *keys: str) -> int:
        if size := self._size(*keys):
            return size
        raise self.config.refuse(keys[0], say("Is missing or 0, and the model's size depends on it."))

    def _head_dim(self) -> int:
        if self.latent:
            return self._needed("qk_nope_head_dim") + self._needed("qk_rope_head_dim")
        return self._size("head_dim", "kv_channels") or self.hidden // self.heads

    def _kv_heads(self) -> int:
        if self.config.flag("multi_query") and not self.config.flag("new_decoder_architecture"):
            return 1
        return self._size("num_key_value_heads", "num_kv_heads", "multi_query_group_num") or self.heads

    def _attention(self) -> int:
        family, head_dim = self.family, self._head_dim()
        queries, keys = self.heads * head_dim, self._kv_heads() * head_dim
        count = self.hidden * ((2 + family.gated_queries) * queries + 2 * keys)
        if family.biases or self.config.flag("attention_bias"):
            count += queries + 2 * keys + self.hidden
        elif family.qkv_bias:
            count += queries + 2 * keys
        return count + 2 * head_dim * family.head_norms + self.heads * family.sinks

    def _latent_attention(self) -> int:
        hidden, heads, values = self.hidden, self.heads, self._needed("v_head_dim")
        queries, rank = heads * self._head_dim(), self._size("q_lora_rank")
        return (
            (rank * (hidden + 1 + queries) if rank else hidden * queries)
            + hidden * (self.latent + self._needed("qk_rope_head_dim"))
            + self.latent * (1 + heads * (self._needed("qk_nope_head_dim") + values))
            + heads * values * hidden
        )

    def _linear_attention(self) -> int:
        """The projections of MiniMax's lightning attention, or else of a gated delta network."""
        if "attn_type_list" in self.config:
            return 5 * self.hidden * self.heads * self._head_dim()  # query, key, value, gate and output
        keys = self._needed("linear_num_key_heads") * self._needed("linear_key_head_dim")
        heads = self._needed("linear_num_value_heads")
        return self.hidden * (2 * keys + 3 * heads * self._needed("linear_value_head_dim") + 2 * heads)

    def _block(self, width: int, biases: bool = False) -> int:
        inward = 1 + self.family.gated
        return (inward + 1) * self.hidden * width + biases * (inward * width + self.hidden)

    def _dense_width(self) -> int:
        keys = ("intermediate_size", "intermediate_size_mlp", "ffn_dim", "n_inner", "ffn_hidden_size")
        if not self.family.gated:
            return self._size(*keys) or 4 * self.hidden
        return self._size("intermediate_size_mlp") or self._needed(*keys)

    def _shared_experts(self, width: int) -> int:
        if gated_width := self._size("shared_expert_intermediate_size"):
            return self._block(gated_width) + self.hidden
        # Llama 4 always has one, and is the only family with this key.
        implied = "intermediate_size_mlp" in self.config
        shared = self._size("n_shared_experts", "num_shared_experts", "moe_num_shared_experts") or implied
        return self._block(self._size("shared_intermediate_size") or shared * width)

    def _expert_layers(self) -> int:
        if not self.experts:
            return 0
        if listed := self._list("moe_layers"):
            return min(len(listed), self.layers)
        if kinds := self._by_layer("mlp_layer_types", {"dense", "sparse", "moe", "hash_moe"}):
            return self.layers - kinds.count("dense")
        if isinstance(self.config.data.get("moe_layer_freq"), list):
            return self._by_layer("moe_layer_freq", {"0", "1"}).count("1")
        first, dense = self._size("first_k_dense_replace", "num_dense_layers"), self._list("mlp_only_layers")
        step = self._size("decoder_sparse_step", "interleave_moe_layer_step") or 1
        every = self._size("moe_layer_freq") or 1
        layers = range(first, self.layers)
        return sum((n + 1) % step == 0 and n % every == 0 and n not in dense for n in layers)

    def _list(self, key: str) -> list[Any]:
        value = self.config.raw(key)
        if value is not None and not (isinstance(value, list) and len(value) <= MAX_LAYERS):
            raise self.config.refuse(key, say("Must be a list with at most one entry for each layer."))
        return value or []

    def _by_layer(self, key: str, known: Set[str]) -> list[str]:
        kinds = [str(kind) for kind in self._list(key)]
        if kinds and len(kinds) != self.layers:
            raise self.config.refuse(key, say("Lists {0} layers of {1}.", len(kinds), self.layers))
        if not known >= set(kinds):
            raise self.config.refuse(key, say("Quotient cannot size these layers. Type in the shape."))
        return kinds

    def _layer_kinds(self) -> list[str]:
        if kinds := self._by_layer("layer_types", _LAYER_KINDS):
            return kinds
        if kinds := self._by_layer("attn_type_list", {"0", "1"}):
            return ["full_attention" if kind == "1" else "linear_attention" for kind in kinds]
        local, every = "sliding_attention", self.family.full_every
        if interval := self._size("full_attention_interval"):
            local, every = "linear_attention", interval
        elif not self.window or self.config.flag("use_sliding_window") is False:
            every = None
        elif self.config.flag("use_sliding_window"):
            full = self._size("max_window_layers")
            return ["full_attention" if n < full else local for n in range(self.layers)]
        elif "attention_chunk_size" in self.config:
            every = 4
        else:
            every = self._size("sliding_window_pattern", "_sliding_window_pattern") or every
        if every is None:
            return ["full_attention"] * self.layers
        return [local if not every or (n + 1) % every else "full_attention" for n in range(self.layers)]
