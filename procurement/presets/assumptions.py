"""A preset's value carries its source and the grade `assumed` for as long as nobody changes it."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from tco.problems import BadInput, Problem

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
            record.setdefault("inputs", {})[name] = {"source": each.source, "grade": "assumed", **ends}
    return spec


def without_outdated(before: Any, after: Any) -> Any:
    """`after`, less the preset's source, grade and range on each value that is no longer the preset's."""
    if not isinstance(before, dict) or not isinstance(after, dict):
        return after
    after = {name: without_outdated(before.get(name), value) for name, value in after.items()}
    if not isinstance(notes := after.get("inputs"), dict):
        return after
    preset = [
        name
        for name, note in before.get("inputs", {}).items()
        if note.get("source", "").startswith(MARK) and notes.get(name) == note
    ]
    outdated = [name for name in preset if after.get(name) != before.get(name)]
    prices = [name for name in preset if name.endswith("_price") and name not in outdated]
    if prices and str(after.get("currency")).upper() != str(before.get("currency")).upper():
        message = "This is still the typical price in US dollars. Give it in the new currency."
        raise BadInput.of(Problem(name, message) for name in prices)
    after["inputs"] = {name: note for name, note in notes.items() if name not in outdated}
    if outdated and not after["inputs"]:
        del after["inputs"]
    return after
