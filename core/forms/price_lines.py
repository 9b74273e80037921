"""Pair the price lines of two versions of an offer by what they are, and say what changed in them."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from core.forms.changes import Change, changes
from core.forms.schema import Layout, control_for
from tco.case import Line
from tco.numbers import exact_price
from tco.words import joined, say, spelled, titled

Json = dict[str, Any]
_ALIKE = 0.6
"""The share of their words that two descriptions of one thing have in common."""
_FILE_ROW = re.compile(r"(^.*?, |(?<=; ))row \d+(: |$)")
_EVERY = {
    "once": say("once"),
    "year": say("every year"),
    "month": say("every month"),
    "hour": say("every hour"),
    "used_hour": say("every used hour"),
}


def pairs(before: Sequence[Json], after: Sequence[Json], *, same_file: bool = False) -> dict[int, int]:
    """Indexes in `before` to those in `after`. With `same_file`, a line's row in it tells which it is."""
    found: dict[int, int] = {}
    keys: list[Callable[[Json], Hashable]] = [
        lambda x: (_words(x), x["category"], x["per"], x["every"], x.get("amount")),
        lambda x: (_words(x), x["category"], x["per"], x["every"]),
        lambda x: _words(x) or None,
    ]
    if same_file:
        keys = [lambda x: (x.get("source"), _words(x), x["per"]), *keys, lambda x: x.get("source")]
    for key in keys:
        waiting: dict[Hashable, list[int]] = {}
        for at in sorted({*range(len(after))} - {*found.values()}):
            waiting.setdefault(key(after[at]), []).append(at)
        for at, line in enumerate(before):
            if at not in found and key(line) is not None and waiting.get(key(line)):
                found[at] = waiting[key(line)].pop(0)
    if same_file:
        return found
    left = {at: {*_words(after[at])} for at in {*range(len(after))} - {*found.values()}}
    scored = [
        (-len(own & words) / len(own | words), at, other)
        for at, line in enumerate(before)
        if at not in found and (own := {*_words(line)})
        for other, words in left.items()
        if line["category"] == after[other]["category"]
    ]
    for score, at, other in sorted(scored):
        if -score >= _ALIKE and at not in found and other not in found.values():
            found[at] = other
    return found


def line_changes(
    before: Sequence[Json], after: Sequence[Json], currency: str, shown: Callable[[Json], Json] = dict
) -> list[Change]:
    """A line that is added or removed is one change, and so is a discount that is spread over many."""
    paired = pairs(before, after)
    for at, old in enumerate(before):  # edited in place beyond recognition, at the same price
        edited = at < len(after) and at not in paired and at not in paired.values()
        if edited and all(old.get(name) == after[at].get(name) for name in ("amount", "source")):
            paired[at] = at
    was_of = {later: earlier for earlier, later in paired.items()}
    spread = discounts_named(before), discounts_named(after)
    respread = spread[0] != spread[1] or _prices(before) != _prices(after)
    control, found = control_for(Line, Layout(currency=currency)), []
    for at, line in enumerate(after):
        if at in was_of:
            versions = (shown(_own(one, respread)) for one in (before[was_of[at]], line))
            own = changes(control, *versions)
            found += [
                Change(say("{0} › {1}", name_of(line), one.label), one.before, one.after) for one in own
            ]
        else:
            found.append(Change(name_of(line), "", price_of(line, currency)))
    found += [
        Change(name_of(x), price_of(x, currency), "") for at, x in enumerate(before) if at not in paired
    ]
    return found + ([Change(say("Discount"), *spread)] if spread[0] != spread[1] else [])


def name_of(line: Json) -> str:
    return str(line.get("description") or "") or titled(line["category"])


def price_of(line: Json, currency: str) -> str:
    amount = Decimal(line["amount"]) * Decimal(line.get("quantity", 1))
    price, code = exact_price(amount), line.get("currency", currency)
    return say("{0} {1} · per {2} · {3}", price, code, spelled(line["per"]), _EVERY[line["every"]])


def _words(line: Json) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", line.get("description", "").casefold()))


def _prices(lines: Sequence[Json]) -> list[tuple[Any, ...]]:
    return [(line["amount"], line.get("quantity"), line.get("source")) for line in lines]


def _discount_rows(line: Json) -> Iterator[str]:
    source = line.get("terms", {}).get("inputs", {}).get("discount", {}).get("source", "")
    if _FILE_ROW.search(source):
        yield from _FILE_ROW.sub("", source).split("; ")


def discounts_named(lines: Sequence[Json]) -> str:
    return joined(sorted({text for line in lines for text in _discount_rows(line)}), "; ")


def _own(line: Json, respread: bool) -> Json:
    """Less its row in a file, and a share of the quote's discount that only follows the other changes."""
    line = {name: value for name, value in line.items() if name != "source" or not _FILE_ROW.search(value)}
    if any(_discount_rows(line)):
        skipped = ("inputs", "discount") if respread else ("inputs",)
        line["terms"] = {name: value for name, value in line["terms"].items() if name not in skipped}
    return line | {"terms": line.get("terms", {})}
