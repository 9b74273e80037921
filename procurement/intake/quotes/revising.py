"""Put a new quote's lines in place of the last one's, and keep what the buyer did in between.

Three versions of each line are compared: as the last quote gave it, as the offer has it, and as the
new quote gives it. What differs between the first two is the buyer's.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from core.forms.price_lines import discounts_named, pairs
from formats.quotes.records import shown
from formats.tables import plain
from procurement.intake.quotes.answers import LineAnswers
from procurement.intake.quotes.lines import DraftLine
from procurement.models import Offer
from tco.case.lines import REQUIRED
from tco.words import say

Json = dict[str, Any]
_OWN_GRADES = ("estimated", "assumed")
_ANSWERED_TERMS = ("term_months", "renewal_amount", "upfront_share")
_PRICE = ("amount", "quantity", "currency", "per", "every")


@dataclass
class OwnLine:
    """One that no quote gave."""

    index: int
    spec: Json
    replaced_by: str = ""
    kept: bool = True


@dataclass
class Revision:
    current: list[Json]
    quoted: list[Json]
    """The last quote's lines before any correction, with those that were left out."""
    places: dict[int, int] = field(default_factory=dict)
    """By the new quote's row, the index of the offer's line that it succeeds."""
    bases: dict[int, Json] = field(default_factory=dict)
    """By the same row, that line as it was quoted."""
    corrections: dict[int, Json] = field(default_factory=dict)
    own: list[OwnLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def lines(self, new: list[tuple[int, Json]]) -> tuple[list[Json], list[Json]]:
        """All of the offer's lines in their old order, and those among them that the new quote gave."""
        given = [self._with_edits(row, spec) for row, spec in new]
        places = [self.places.get(row, len(self.current)) for row, _ in new]
        placed = [
            *((line.index, line.spec) for line in self.own if line.kept),
            *zip(places, given, strict=True),
        ]
        return [spec for _, spec in sorted(placed, key=lambda pair: pair[0])], given

    def _with_edits(self, row: int, new: Json) -> Json:
        """Those that the preview has no answer for, such as a yearly price change or volume tiers."""
        if row not in self.bases:
            return new
        was, now = self.bases[row], self.current[self.places[row]]
        line = new | {"description": now["description"]} if _edited(was, now, "description") else dict(new)
        old, typed, terms = was.get("terms", {}), now.get("terms", {}), dict(new.get("terms", {}))
        terms |= {name: typed[name] for name in typed.keys() - {*_ANSWERED_TERMS, "inputs", "discount"}}
        own = dict(typed.get("inputs", {}))
        if not _edited(old, typed, "discount"):
            own.pop("discount", None)
        elif discounts_named([was]) == discounts_named([new]):
            terms = {name: value for name, value in terms.items() if name not in ("discount", "inputs")}
            terms |= {"discount": typed["discount"]} if "discount" in typed else {}
        else:
            own.pop("discount", None)
            self.notes.append(
                say("The new discount on “{0}” replaces the one you typed.", new["description"])
            )
        for record, before, inputs in ((line, now, now.get("inputs", {})), (terms, typed, own)):
            # A source or a range belongs to the value that it was given for.
            held = {x: inputs[x] for x in inputs if x in record and _same(record[x], before.get(x))}
            record |= {"inputs": record.get("inputs", {}) | held} if held else {}
        line.pop("terms", None)
        if all(_same(line.get(name), now.get(name)) for name in _PRICE) and not _names_a_row(now):
            line |= {name: now[name] for name in ("source", "grade") if name in now}
        return line | ({"terms": terms} if terms else {})


def revision(
    offer: Offer,
    recorded: list[Json] | None,
    lines: list[DraftLine],
    file_name: str,
    units: int | None,
    *,
    adds: bool,
) -> Revision:
    """`lines` are the new quote's before any correction. With `adds`, they replace no quoted line."""
    current = offer.spec.get("lines", [])
    quoted = [_as_quoted(line) for line in current if _names_a_row(line)] if recorded is None else recorded
    found = Revision(current, quoted)
    rows = [line for line in lines if not line.spread_over and not line.egress_price]
    new = [line.spec(file_name) for line in rows]
    now_of = pairs(quoted, current, same_file=True)
    was_of = {} if adds else {later: earlier for earlier, later in pairs(quoted, new).items()}
    same_units = offer.spec.get("quoted_units") in (None, units)
    for at, earlier in was_of.items():
        row, was = rows[at].quoted.row, quoted[earlier]
        if earlier in now_of:
            found.places[row], found.bases[row] = now_of[earlier], was
            found.corrections[row] = _carried(found, was, current[now_of[earlier]], new[at], same_units)
        elif was.get("counted", True):
            found.corrections[row] = {"counted": False}
            found.notes.append(say("“{0}” stays left out, as you had it.", new[at]["description"]))
    found.own = [OwnLine(at, line) for at, line in enumerate(current) if adds or at not in now_of.values()]
    fresh = [at for at, line in enumerate(rows) if at not in was_of and line.counted]
    typed = [line for line in found.own if line.index not in now_of.values()]
    for at, later in pairs([line.spec for line in typed], [new[at] for at in fresh]).items():
        line, row, spec = typed[at], rows[fresh[later]].quoted.row, new[fresh[later]]
        line.replaced_by, line.kept = spec["description"], False
        if all(line.spec[name] == spec[name] for name in ("per", "every")):
            _succeed(found, line, row)
    before = {line["category"] for line in quoted if line.get("counted", True)}
    for line in typed:
        rivals = [
            at for at in fresh if line.kept and _stands_in_for(line.spec, new[at], before, bool(quoted))
        ]
        if rivals:
            at = max(rivals, key=lambda each: rows[each].quoted.amount or 0)
            line.replaced_by, line.kept = new[at]["description"], False
            alike = all(line.spec[name] == new[at][name] for name in ("per", "every"))
            if alike and rows[at].quoted.row not in found.places:
                _succeed(found, line, rows[at].quoted.row)
    return found


def absorbed(lines: list[DraftLine], corrections: dict[int, LineAnswers]) -> dict[str, Json]:
    """The corrections to discounts and egress prices, which the offer has no line to remember by."""
    return {
        _as_written(line): corrections[line.quoted.row].dump() | {"counted": line.counted}
        for line in lines
        if line.spread_over or line.egress_price or line.is_credit
    }


def recalled(lines: list[DraftLine], earlier: dict[str, Json]) -> dict[int, Json]:
    return {line.quoted.row: earlier[key] for line in lines if (key := _as_written(line)) in earlier}


def _as_written(line: DraftLine) -> str:
    return f"{plain(line.quoted.description)}|{shown(line.quoted.amount)}"


def _succeed(found: Revision, line: OwnLine, row: int) -> None:
    """A quoted line takes over the terms that were typed for the line that it replaces."""
    if line.spec.get("grade") not in _OWN_GRADES:
        found.places[row] = line.index
        found.bases[row] = {name: value for name, value in line.spec.items() if name != "terms"}
        terms = line.spec.get("terms", {})
        if "renewal_amount" in terms:
            found.corrections[row] = {name: terms[name] for name in ("term_months", "renewal_amount")}


def _stands_in_for(own: Json, new: Json, priced_before: set[str], has_quote: bool) -> bool:
    """An estimate fills a category's gap until a quote prices it. So does a quote that was typed in."""
    category = new["category"]
    if own["category"] != category or category not in REQUIRED or category in priced_before:
        return False
    if own.get("grade") not in _OWN_GRADES:
        return not has_quote or "description" not in own
    # The people who run a cluster each year are not those who install it.
    return bool(category != "engineering" or (own["every"] == "once") == (new["every"] == "once"))


def _carried(found: Revision, was: Json, now: Json, new: Json, same_units: bool) -> Json:
    said = {name: now[name] for name in ("category", "per", "every") if _edited(was, now, name)}
    if not was.get("counted", True):
        said["counted"] = True
    if _edited(was, now, "amount") or _edited(was, now, "quantity"):
        if (same_units or "per" not in said) and all(_same(was.get(x), new.get(x)) for x in _PRICE):
            said |= {name: now[name] for name in ("amount", "every")} | {"quantity": now.get("quantity", 1)}
        elif "per" not in said:
            found.notes.append(say("The new price of “{0}” replaces the one you typed.", new["description"]))
    old, typed, terms = (line.get("terms", {}) for line in (was, now, new))
    for name in _ANSWERED_TERMS:
        if _edited(old, typed, name) and (name not in terms or _same(old.get(name), terms[name])):
            said[name] = typed.get(name, 0 if name == "upfront_share" else None)
    if "renewal_amount" in said and "term_months" not in terms:
        said["term_months"] = typed.get("term_months")
    return {name: value for name, value in said.items() if value is not None}


def _edited(was: Json, now: Json, name: str) -> bool:
    return not _same(was.get(name), now.get(name)) and (name != "description" or name in now)


def _same(one: Any, other: Any) -> bool:
    numbers = all(re.fullmatch(r"-?\d+(\.\d+)?", str(value)) for value in (one, other))
    return Decimal(str(one)) == Decimal(str(other)) if numbers else bool(one == other)


def _names_a_row(line: Json) -> bool:
    return bool(re.search(r", row \d+$", line.get("source", "")))


def _as_quoted(line: Json) -> Json:
    """For a line that came with its offer in a case file, where no import is on record."""
    terms = line.get("terms", {})
    quoted = ("term_months", *(("discount", "inputs") if discounts_named([line]) else ()))
    return line | {"terms": {name: terms[name] for name in quoted if name in terms}}
