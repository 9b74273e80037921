"""A model's architecture, as far as memory and arithmetic depend on it."""

from typing import Annotated

from pydantic import Field

from tco.case.sourced import AtLeastOne, Count, Sourced
from tco.records import About, Text, advanced, optional, refuse, rule
from tco.words import say

Params = Annotated[int, Field(ge=10_000, le=10**15)]
Tokens = Annotated[int, Field(ge=1, le=10**10)]


class ModelShape(Sourced):
    name: Text | None = optional("Name")
    total_params: Annotated[Params, About("Parameters", help="The text model, embeddings included.")]
    active_params: Params | None = optional(
        "Active parameters", help="Those that each token passes through. Blank without experts."
    )
    layers: Annotated[AtLeastOne, About("Layers")]
    hidden: Annotated[AtLeastOne, About("Hidden size")]
    heads: Annotated[AtLeastOne, About("Attention heads")]
    kv_heads: AtLeastOne | None = optional("Key and value heads", help="Blank with latent attention (MLA).")
    head_dim: Annotated[AtLeastOne, About("Head dimension")]
    latent_dim: AtLeastOne | None = optional(
        "Latent size", help="Latent attention (MLA) only: kv_lora_rank plus qk_rope_head_dim."
    )
    sliding_layers: Count = optional("Layers with a sliding window", default=0)
    sliding_window: Tokens | None = optional("Sliding window", "tokens")
    cacheless_layers: Count = advanced(
        "Layers that keep nothing per token", help="Such as linear attention.", default=0
    )
    max_context: Tokens | None = optional("Longest context", "tokens")
    experts: Count = optional("Experts", help="Routed experts in a layer.", default=0)
    experts_per_token: Count = optional("Experts per token", default=0)
    expert_params: Params | None = advanced("Parameters in routed experts")
    embedding_params: Params | None = advanced("Parameters in embeddings", help="Input and output.")
    quantisation: Text | None = advanced("Checkpoint's quantisation", help="Such as fp8 or mxfp4.")
    checkpoint_bytes: int | None = advanced(
        "Size of the weights", "bytes", "As this checkpoint stores them.", ge=1, le=10**16
    )
    kv_bits: int | None = advanced(
        "Cache precision", "bits", "Where the checkpoint declares one.", ge=2, le=32
    )

    @rule
    def _consistent(self) -> None:
        if (self.kv_heads is None) == (self.latent_dim is None):
            raise refuse(say("Give either the key and value heads or a latent size."), "kv_heads")
        if self.kv_heads and self.heads % self.kv_heads:
            raise refuse(say("Must divide the {0} attention heads evenly.", self.heads), "kv_heads")
        if self.sliding_layers + self.cacheless_layers > self.layers:
            raise refuse(say("The model has only {0} layers.", self.layers), "sliding_layers")
        if self.cacheless_layers == self.layers:
            raise refuse(say("At least one layer must keep a cache."), "cacheless_layers")
        if self.sliding_layers and self.sliding_window is None:
            raise refuse(say("Needed, since some layers slide."), "sliding_window")
        if self.experts_per_token > self.experts:
            raise refuse(say("The model has only {0} experts.", self.experts), "experts_per_token")
        if self.experts and self.active_params is None:
            raise refuse(say("Needed for a model with experts."), "active_params")
        for name in ("active_params", "expert_params", "embedding_params"):
            if (getattr(self, name) or 0) > self.total_params:
                raise refuse(say("Cannot be more than all the parameters."), name)

    @property
    def params_per_token(self) -> int:
        return self.active_params or self.total_params

    @property
    def cached_layers(self) -> int:
        return self.layers - self.cacheless_layers

    def kv_values_per_layer(self, tensor_parallel: int = 1) -> int:
        """Per token on one accelerator. It holds at least one whole head, and all of a latent."""
        if self.kv_heads is None:
            return self.latent_dim or 0
        return 2 * -(-self.kv_heads // tensor_parallel) * self.head_dim

    def kv_bytes_per_token(self, value_bytes: float = 2, tensor_parallel: int = 1) -> float:
        """On one accelerator, counting every layer as if it had no window."""
        return self.cached_layers * self.kv_values_per_layer(tensor_parallel) * value_bytes

    def kv_bytes(self, tokens: float, value_bytes: float = 2, tensor_parallel: int = 1) -> float:
        """One request of this length on one accelerator. Sliding layers keep only their window."""
        windowed = self.sliding_layers * min(tokens, self.sliding_window or tokens)
        stored = (self.cached_layers - self.sliding_layers) * tokens + windowed
        return stored * self.kv_values_per_layer(tensor_parallel) * value_bytes
