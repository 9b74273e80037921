"""How a checkpoint stores its weights. `torch_dtype` says bfloat16 even when they are quantised."""

import re
from dataclasses import dataclass, replace

from formats.fields import Fields
from formats.measurements.architecture import Weights

# With the scales that each block of weights shares.
_BITS = {"mxfp4": 4.25, "nvfp4": 4.5, "fp4": 4.5, "int4": 4.25, "fp8": 8.0, "int8": 8.0}
_EXCLUSIONS = ("modules_to_not_convert", "exclude_modules", "ignore", "ignored_layers", "exclude")
_ALL_LAYERS = re.compile(r"^\D*$")


@dataclass(frozen=True)
class Quantisation:
    name: str
    kv_bits: int | None
    excluded: tuple[str, ...]
    experts: str | None = None
    """How the routed experts are stored, where that differs."""

    def checkpoint_bytes(self, weights: Weights, layers: int) -> int | None:
        """Embeddings, norms and routers stay at 16 bits. None when the method's width is unknown."""
        if self.name not in _BITS or (experts := self.experts or self.name) not in _BITS:
            return None
        if any("mixer" in name for name in self.excluded):  # Nemotron-H's name for every kind of block
            return None
        packed = 0.0
        if self.name != "mxfp4" or not weights.experts:
            packed += weights.attention * (1 - self._excluded_share(r"attn|attention", layers))
            packed += weights.feed_forward * (1 - self._excluded_share(r"shared_expert|mlp\W*$", layers))
        whole = weights.total - weights.experts - packed
        return round((weights.experts * _BITS[experts] + packed * _BITS[self.name] + whole * 16) / 8)

    def _excluded_share(self, part: str, layers: int) -> float:
        names = [name for name in self.excluded if re.search(part, name) and not re.search("norm|vis", name)]
        if any(map(_ALL_LAYERS.match, names)):
            return 1
        return min(1, len({found[0] for name in names if (found := re.search(r"\d+", name))}) / layers)


def read_quantisation(block: Fields) -> Quantisation | None:
    """From a config's `quantization_config`, or the `quantization` of an hf_quant_config.json."""
    if not (name := _name(block)):
        return None
    cache = block.text("kv_cache_quant_algo") or ""
    scheme = block.data.get("kv_cache_scheme")
    kv_bits = block.child("kv_cache_scheme").count("num_bits") if isinstance(scheme, dict) else None
    lists = (block.data.get(key) for key in _EXCLUSIONS)
    excluded = tuple(str(item)[:200] for listed in lists if isinstance(listed, list) for item in listed)
    return Quantisation(name, 8 if "8" in cache else 4 if "4" in cache else kv_bits, excluded)


def with_experts(packing: Quantisation | None, dtype: str | None) -> Quantisation | None:
    """DeepSeek's `expert_dtype`, whose fp4 is MXFP4. A checkpoint quantised again keeps the stale key."""
    if not dtype or (packing and packing.name != "fp8"):
        return packing
    experts = "mxfp4" if dtype == "fp4" else dtype
    if packing:
        return replace(packing, experts=experts)
    return Quantisation(experts, None, ()) if experts == "mxfp4" else None


def _name(block: Fields) -> str | None:
    method = (block.text("quant_algo") or block.text("quant_method") or "").lower()
    if named := next((name for name in _BITS if name in method), None):
        return named
    if method.startswith("w4") or block.flag("load_in_4bit"):
        return "int4"
    if method.startswith("w8") or block.flag("load_in_8bit"):
        return "int8"
    groups = block.child("config_groups")
    if len(groups.data) == 1:
        weights = groups.child(next(iter(groups.data))).child("weights")
        if bits := weights.count("num_bits"):
            return f"fp{bits}" if weights.text("type") == "float" else f"int{bits}"
    if bits := block.count("bits") or block.count("w_bit"):
        return f"int{bits}"
    dtype = block.child("global_quant_config").child("weight").text("dtype") or ""
    return next((name for name in _BITS if name in dtype), method or None)
