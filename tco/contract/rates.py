"""A bill's rates and quantities against the contract's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from tco.case import Line
from tco.contract.periods import Period
from tco.contract.promise import Promise
from tco.contract.records import BilledLine, Cost
from tco.records import Record
from tco.spelling import folded

_HOURS = re.compile(r"(?:1 )?(?:(gpu|accelerator|server|instance|node)[ -])?(?:hours?|hrs?|h)", re.IGNORECASE)
_IN_HOURS = re.compile(r"\b(?:hours?|hourly|hrs?|horas?)\b", re.IGNORECASE)
"""An invoice has its unit in the description."""
_ROUNDING = 1.001
_NEAR = 1.5
"""An hourly row that is not named as a line is taken for it when their rates are within this factor."""


class Overcharge(Record):
    month: str
    item: str
    of: Literal["rate", "quantity"]
    billed: float
    agreed: float
    amount: float
    currency: str


def _rates(promise: Promise, line: Line, period: Period, currency: str) -> list[tuple[float, float]]:
    """The line's price as a bill may count it, each with how many of those make a unit."""
    terms, units = line.terms, max(promise.units, 1)
    if (line.currency or promise.case.rfp.currency) != currency or line.amount <= 0:
        return []
    per_unit = promise.alone(next(iter(promise.present_costs)))
    count = next((n.value for n in per_unit.trace.nodes if n.key.endswith("system.accelerators")), 1)
    accelerators = count if isinstance(count, float) else 1
    amount = line.amount
    if terms and terms.tiers:
        size = units * (accelerators if line.per == "accelerator" else 1)
        reached = [t.amount for t in terms.tiers if t.first <= size <= (t.last or size)]
        exact = line.every != "used_hour" and not terms.graduated
        amount = next(iter(reached), amount) if exact else max(amount, *(t.amount for t in terms.tiers))
    rate = float(amount * line.quantity)
    if terms:
        rate *= (1 - (terms.discount or 0)) * (1 + (terms.escalator or 0)) ** (max(period.month - 1, 0) // 12)
        if terms.renewal_amount is not None and period.month > (terms.term_months or 0):
            rate = float(terms.renewal_amount * line.quantity)
    if line.per == "order":
        return [(rate, 1 / units)]
    of_unit = rate * (accelerators if line.per == "accelerator" else 1)
    return [(of_unit, 1), (of_unit / accelerators, accelerators)]


def _match(
    promise: Promise, billed: BilledLine, period: Period, currency: str
) -> tuple[int, float, float] | None:
    rate, found = float(billed.cost / billed.quantity), []
    hourly = _HOURS.fullmatch(billed.unit) if billed.unit else _IN_HOURS.search(billed.item)
    for at, line in enumerate(promise.offer.lines):
        named = bool(line.description) and folded(line.description or "") in folded(billed.item)
        by_hour = line.every in ("hour", "used_hour")
        for agreed, count in _rates(promise, line, period, currency):
            apart = max(rate / agreed, agreed / rate) if agreed else float("inf")
            # A named row that is far off is counted in another unit, such as a month of hours.
            if (named and apart < _NEAR**2) or (hourly and by_hour and apart < _NEAR):
                found.append((not named, apart, (at, agreed, count)))
    return min(found)[2] if found else None


def overcharges(promise: Promise, period: Period, cost: Cost) -> Iterator[Overcharge]:
    units_billed: dict[int, float] = defaultdict(float)
    latest: dict[int, tuple[str, float, float]] = {}

    def over(
        item: str, of: Literal["rate", "quantity"], billed: float, agreed: float, each: float
    ) -> Overcharge:
        amount = round((billed - agreed) * each, 2)
        return Overcharge(
            month=period.name,
            item=item,
            of=of,
            billed=billed,
            agreed=agreed,
            amount=amount,
            currency=cost.currency,
        )

    for billed in cost.lines:
        if (
            billed.quantity > 0
            and billed.cost > 0
            and (match := _match(promise, billed, period, cost.currency))
        ):
            at, agreed, count = match
            units_billed[at] += float(billed.quantity) / count
            latest[at] = billed.item, agreed, count
            if (rate := float(billed.cost / billed.quantity)) > agreed * _ROUNDING:
                yield over(billed.item, "rate", rate, agreed, float(billed.quantity))
    for at, (item, agreed, count) in latest.items():
        every, units = promise.offer.lines[at].every, promise.offer.reserved_units or max(promise.units, 1)
        ordered = units * (period.days * 24 if every == "hour" else 1)
        if every != "used_hour" and ordered and units_billed[at] > ordered * _ROUNDING:
            yield over(item, "quantity", units_billed[at] * count, ordered * count, agreed)
