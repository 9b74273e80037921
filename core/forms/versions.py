"""What changed between two versions of an RFP's rules, or of an offer, in the forms' own words."""

from dataclasses import replace
from functools import partial
from typing import Any

from core.forms.changes import Change, changes
from core.forms.price_lines import line_changes
from core.forms.schema import Layout, control_for
from tco import case
from tco.records import About
from tco.words import say


def rule_changes(before: dict[str, Any], after: dict[str, Any]) -> list[Change]:
    """Workloads pair up by name, so that adding one doesn't read as a change to the others."""
    layout = Layout(currency=after["rfp"]["currency"], with_hidden=True)
    others = (
        {name: part for name, part in rules.items() if name != "workloads"} for rules in (before, after)
    )
    found = changes(control_for(case.Case, replace(layout, labels={"rfp": About("")})), *others)
    old, new = ({spec["id"]: spec for spec in rules["workloads"]} for rules in (before, after))
    for key, spec in (old | new).items():
        if key in old and key in new:
            own = changes(control_for(case.WORKLOADS[spec["kind"]], layout), old[key], spec)
            found += [Change(say("{0} › {1}", key, one.label), one.before, one.after) for one in own]
        else:
            found.append(Change(say("Workload"), key if key in old else "", key if key in new else ""))
    return found


def offer_changes(before: dict[str, Any], after: dict[str, Any], currency: str) -> list[Change]:
    """Less the notes on where each value came from, which every new file changes."""
    plain = partial(without, names=SOURCES)
    found = _outside_lines(plain(before), plain(after), Layout(currency=currency))
    return found + line_changes(before.get("lines", []), after.get("lines", []), currency, plain)


def revision_changes(before: dict[str, Any], after: dict[str, Any], currency: str) -> list[Change]:
    """With evidence and sources. Documents are named only where nothing else changed."""
    layout = Layout(currency=currency, with_hidden=True)
    found = _outside_lines(without(before, ("documents",)), without(after, ("documents",)), layout)
    found += line_changes(before.get("lines", []), after.get("lines", []), currency)
    return found or _outside_lines(before, after, layout)


def _outside_lines(before: dict[str, Any], after: dict[str, Any], layout: Layout) -> list[Change]:
    return changes(control_for(case.Offer, layout), before | {"lines": None}, after | {"lines": None})


SOURCES = ("source", "grade", "inputs")


def without(data: Any, names: tuple[str, ...]) -> Any:
    """At any depth."""
    if isinstance(data, dict):
        return {name: without(item, names) for name, item in data.items() if name not in names}
    return [without(item, names) for item in data] if isinstance(data, list) else data
