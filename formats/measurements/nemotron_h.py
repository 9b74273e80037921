"""Nemotron-H and its heirs, in which a layer is one block: Mamba-2, attention, feed-forward or experts."""

from collections import Counter
from functools import cached_property

from formats.fields import Fields
from formats.measurements.architecture import Architecture, Weights
from tco.words import say

_PATTERN = "hybrid_override_pattern"
_BLOCKS = {"M": "mamba", "*": "attention", "-": "mlp", "E": "moe"}
_BLOCKS |= {"linear_attention": "mamba", "full_attention": "attention"}


class NemotronH(Architecture):
    unsupported = ("block_configs",)

    def __init__(self, config: Fields, model_type: str) -> None:
        super().__init__(config, model_type)
        if not self.blocks["moe"]:  # whatever number of experts the config states
            self.experts = self.chosen = 0

    @cached_property
    def blocks(self) -> Counter[str]:
        key = "layers_block_type" if "layers_block_type" in self.config else _PATTERN
        listed = self.config.text(key) or "" if key == _PATTERN else map(str, self._list(key))
        blocks = Counter(_BLOCKS.get(block, block) for block in listed)
        if blocks.total() != self.layers:
            raise self.config.refuse(key, say("Lists {0} layers of {1}.", blocks.total(), self.layers))
        if not blocks.keys() <= set(_BLOCKS.values()):
            raise self.config.refuse(key, say("Quotient cannot size these layers. Type in the shape."))
        return blocks

    def weights(self) -> Weights:
        blocks, hidden = self.blocks, self.hidden
        feed_forward = blocks["mlp"] and blocks["mlp"] * self._block(self._needed("intermediate_size"))
        experts = 0
        if routed := blocks["moe"]:
            latent = self._size("moe_latent_size")  # the experts work in it, between two projections
            each = 2 * (latent or hidden) * self._needed("moe_intermediate_size")
            experts = routed * self._needed("n_routed_experts") * each
            feed_forward += routed * self._block(self._needed("moe_shared_expert_intermediate_size") + latent)
        matrices = 1 if self.config.flag("tie_word_embeddings") else 2
        return Weights(
            embeddings=matrices * self._needed("vocab_size") * hidden,
            attention=blocks["attention"] * self._attention() + blocks["mamba"] * self._mamba(),
            feed_forward=feed_forward,
            experts=experts,
            other=(routed * self.experts + self.layers + 1) * hidden,
        )

    def _mamba(self) -> int:
        heads = self._needed("mamba_num_heads")
        inner = heads * self._needed("mamba_head_dim")
        convolved = inner + 2 * self._needed("n_groups") * self._needed("ssm_state_size")
        projections = self.hidden * (2 * inner + convolved + heads)
        return projections + convolved * (self._needed("conv_kernel") + 1) + 3 * heads + inner

    def _head_dim(self) -> int:
        return self._size("head_dim", "attention_head_dim") or super()._head_dim()

    def _layer_kinds(self) -> list[str]:
        """Every block but attention keeps nothing per token."""
        full = self.blocks["attention"]
        return ["full_attention"] * full + ["linear_attention"] * (self.layers - full)
