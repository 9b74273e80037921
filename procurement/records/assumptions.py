"""A preset's value carries its source and the grade `assumed` for as long as nobody changes it."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from tco.problems import BadInput, Problem
from tco.words import english, say

MARK = "Preset: "
"""Starts the source of every preset value."""


@dataclass(frozen=True)
class Assumption:
    path: str
    """A field of the record, such as `pue` or `slo.ttft_ms`."""
    value: float
    source: str
    between: tuple[float, float] | None = None


def with_assumptions(spec: dict[str, Any], assumptions: Iterable[Assumption]) -> dict[str, Any]:
    """They fill blanks only."""
    spec = deepcopy(spec)
    for each in assumptions:
        *parents, name = each.path.split(".")
        record = spec
        for parent in parents:
            record = record.setdefault(parent, {})
        if name not in record:
            ends = {"low": each.between[0], "high": each.between[1]} if each.between else {}
            record[name] = each.value
            note = {"source": english(each.source), "grade": "assumed", **ends}
            record.setdefault("inputs", {})[name] = note
    return spec


def check_currency(before: dict[str, Any], after: dict[str, Any]) -> None:
    """A preset's price is in US dollars, and must not be read in another currency."""
    prices = [
        name
        for name, note in before.get("inputs", {}).items()
        if name.endswith("_price") and note.get("source", "").startswith(MARK)
        if (after.get(name), (after.get("inputs") or {}).get(name)) == (before.get(name), note)
    ]
    if prices and str(after.get("currency")).upper() != str(before.get("currency")).upper():
        message = say("This is still the typical price in US dollars. Give it in the new currency.")
        raise BadInput.of(Problem(name, message) for name in prices)


def without_outdated_day(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """A preset's daily profile was drawn for its peak to mean, and would overrule a lower one."""
    usage, periods = after.get("usage"), before.get("usage", {}).get("daily_profile")
    if not (periods and isinstance(usage, dict) and usage.get("daily_profile") == periods):
        return after
    preset = all(period.get("source", "").startswith(MARK) and not period.get("inputs") for period in periods)
    if not preset or after.get("peak_to_mean") == before.get("peak_to_mean"):
        return after
    others = {name: value for name, value in usage.items() if name != "daily_profile"}
    return after | {"usage": others or None}
