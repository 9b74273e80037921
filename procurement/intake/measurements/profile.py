"""A request trace as a workload's load through the day."""

import math
from typing import Any

from procurement.records.assumptions import MARK
from tco.case.senders import CITED
from tco.numbers import number
from tco.words import say

_TOO_SHORT = say("The trace covers too little of a day to give a daily profile, so that stays as it was.")
_TYPED = say("The daily profile that you typed is kept. Remove it and import again to use the trace's.")
_TAKEN = say("Its daily profile is now the trace's.")


def with_profile(spec: dict[str, Any], traffic: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """The workload, and a sentence on what became of its profile."""
    usage, loads = spec.get("usage", {}), traffic.get("hourly_load")
    if not loads:
        return spec, _TOO_SHORT
    if not all(_replaceable(period) for period in usage.get("daily_profile", ())):
        return spec, _TYPED
    origin = {"source": traffic["source"], "grade": "measured"}
    periods = [{"hours": 1, "relative_load": load, **origin} for load in loads]
    spec = spec | {"usage": usage | {"daily_profile": periods}}
    peak = math.ceil(round(100 * max(loads) * len(loads) / sum(loads), 9)) / 100
    # A higher one stands, since load also peaks within an hour.
    if peak <= spec.get("peak_to_mean", 1):
        return spec, _TAKEN
    raised = {"peak_to_mean": peak, "inputs": spec.get("inputs", {}) | {"peak_to_mean": origin}}
    return spec | raised, say(
        "Its daily profile is now the trace's, which raises its peak to mean to {0}.", number(peak, 6)
    )


def _replaceable(period: dict[str, Any]) -> bool:
    """A preset's or an earlier trace's, which nobody has edited."""
    source = period.get("source", "")
    return (source.startswith(MARK) or bool(CITED.search(source))) and not period.get("inputs")
