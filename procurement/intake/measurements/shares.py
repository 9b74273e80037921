"""A trace's cached and reasoning tokens as a workload's."""

from typing import Any

from procurement.records.assumptions import MARK
from tco.case import InferenceWorkload
from tco.case.senders import CITED
from tco.words import joined, listed, say

SHARES = ("cached_share", "cache_write_share", "reasoning_share")
_LENGTHS = ("input_tokens", "output_tokens")


def with_shares(spec: dict[str, Any], traffic: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """The workload, and sentences on what it took. Nothing that a person typed is replaced."""
    found = {name: traffic[name] for name in SHARES if traffic.get(name) is not None}
    if found.get("reasoning_share") == 1:
        del found["reasoning_share"]
    # What a cached share saves depends on the input for each token out.
    lengths = {name: traffic[name]["mean"] for name in _LENGTHS}
    if found and all(lengths.values()):
        found |= lengths
    taken = {name: value for name, value in found.items() if _replaceable(spec, name)}
    if "cached_share" in taken and _replaceable(spec, "cache_write_share"):
        spec = _without(spec, "cache_write_share")
    after = spec | taken
    if after.get("cached_share", 0) + after.get("cache_write_share", 0) > 1 + 1e-9:
        taken = {name: value for name, value in taken.items() if not name.startswith("cache")}
    if sum(after[name] for name in _LENGTHS) > spec.get("tail_tokens", float("inf")):
        taken = {name: value for name, value in taken.items() if name not in _LENGTHS}
    if taken:
        origin = {"source": traffic["source"], "grade": "measured"}
        spec = spec | taken | {"inputs": spec.get("inputs", {}) | dict.fromkeys(taken, origin)}
    kept = [name for name in found if name not in taken]
    sentences = (
        message.format(listed(InferenceWorkload.about(name).label.lower() for name in names))
        for message, names in (
            (say("Taken from the trace: {0}."), taken),
            (say("Kept as it was, because of what you typed: {0}."), kept),
        )
        if names
    )
    return spec, joined(sentences, " ")


def _replaceable(spec: dict[str, Any], name: str) -> bool:
    """Blank, a preset's or an earlier trace's."""
    source = spec.get("inputs", {}).get(name, {}).get("source", "")
    return name not in spec or source.startswith(MARK) or bool(CITED.search(source))


def _without(spec: dict[str, Any], name: str) -> dict[str, Any]:
    inputs = {key: note for key, note in spec.get("inputs", {}).items() if key != name}
    return {key: value for key, value in spec.items() if key != name} | {"inputs": inputs}
