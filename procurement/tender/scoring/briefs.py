"""An offer without its prices."""

import hashlib
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Literal, get_args, get_origin

from tco.case import Offer
from tco.case.sourced import Sourced
from tco.problems import BadInput
from tco.records import Record
from tco.words import joined, say

# Named one by one, so that a section added to offers later stays out until someone decides otherwise.
_SHOWN = (
    "vendor",
    "kind",
    "region",
    "delivery",
    "system",
    "fabric",
    "reliability",
    "supply",
    "response",
    "answers",
)
_SKIPPED = {*Sourced.model_fields, "documents", "observed"}
_CURRENCY = r"[$€£¥]|\b(?:USD|EUR|GBP|MXN|BRL|CLP|COP|ARS|PEN|d[oó]ll?ar(?:e?s)?|euros?|pesos|reais|soles)\b"
_MONEY = re.compile(
    rf"(?:{_CURRENCY}|\bS/|\b(?:USD|MXN|BRL|EUR)(?=\d))[^\S\n]*\d|\d[^\S\n]*(?:k|m|mil|million)?[^\S\n]*(?:{_CURRENCY})",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+(?:[.,'\N{NO-BREAK SPACE}]\d+)*")


def draft(offer: Offer, spell: Callable[[str], str] = str) -> str:
    """`spell` words a field's fixed values. The hash is of the values themselves."""
    return joined((line for name in _SHOWN for line in _field("", offer, name, spell)), "\n")


def draft_sha256(offer: Offer) -> str:
    """A new price leaves it as it was, so scores outlive a rebid that changes nothing else."""
    return hashlib.sha256(draft(offer).encode()).hexdigest()


def _fixed_values(annotation: object) -> set[object]:
    parts = get_args(annotation)
    return {*parts} if get_origin(annotation) is Literal else set().union(*map(_fixed_values, parts))


def _field(within: str, record: Record, name: str, spell: Callable[[str], str]) -> Iterator[str]:
    about, value = record.about(name), getattr(record, name)
    if isinstance(value, str) and value in _fixed_values(type(record).model_fields[name].annotation):
        value = spell(value)
    return _lines(say("{0} › {1}", within, about.label) if within else about.label, value, about.unit, spell)


def _lines(label: str, value: object, unit: str, spell: Callable[[str], str]) -> Iterator[str]:
    if value is None or isinstance(value, Decimal) or "currency" in unit:
        return
    if isinstance(value, Record):
        for name in type(value).model_fields:
            if name in value.model_fields_set - _SKIPPED and not value.about(name).hidden:
                yield from _field(label, value, name, spell)
    elif isinstance(value, dict):
        for key in sorted(value):
            yield from _lines(say("{0} › {1}", label, key), value[key], unit, spell)
    elif isinstance(value, tuple):
        for item in value:
            yield from _lines(label, item, unit, spell)
    elif isinstance(value, bool):
        yield say("{0}: Yes", label) if value else say("{0}: No", label)
    else:
        yield say("{0}: {1} {2}", label, value, unit).rstrip()


def check_no_price(text: str, offer: Offer) -> None:
    """A net under the person who reads the brief: vendors write prices into any answer."""
    # Short amounts are left out, as they can't be told from a count, a speed or a version.
    amounts = {
        digits
        for line in offer.lines
        for written in (f"{line.amount:.0f}", f"{int(line.amount)}", f"{line.amount:.2f}")
        if abs(line.amount) >= 10_000 and (digits := re.sub(r"\D", "", written))
    }
    for number, line in enumerate(text.splitlines(), 1):
        if _MONEY.search(line) or any(re.sub(r"\D", "", found) in amounts for found in _NUMBER.findall(line)):
            raise BadInput(
                "text", say("Line {0} seems to give a price. Take it out: {1}", number, line[:200])
            )
