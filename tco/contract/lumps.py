"""One-off and yearly charges are invoiced around their date, and seldom in the promise's own month."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from tco.contract.periods import BEFORE
from tco.contract.promise import Promise
from tco.contract.records import Cost, Head
from tco.numbers import whole_money
from tco.words import say

Costs = Mapping[str, Mapping[Head, Sequence[Cost]]]
_NEARBY = (1, 2, -1, 3, -2)
"""Months from the one in which it is due, likeliest first."""


def in_currency(costs: Sequence[Cost]) -> float | None:
    known = all(each.rate is not None for each in costs)
    return sum(float(each.amount) * (each.rate or 0) for each in costs) if known else None


def rebooked(promise: Promise, costs: Costs) -> tuple[Costs, dict[str, list[str]]]:
    """Where a month lacks its charge and a nearby bill is that much too high, the charge is moved home."""
    found = {name: dict(heads) for name, heads in costs.items()}
    notes: dict[str, list[str]] = {}
    periods, currency = promise.periods, promise.case.rfp.currency

    def excess(at: int) -> float | None:
        bills = found.get(periods[at].name, {}).get("vendor")
        billed = in_currency(bills) if bills else None
        return None if billed is None else billed - promise.due(periods[at], "vendor")

    def book(at: int, amount: float) -> None:
        heads = found.setdefault(periods[at].name, {})
        moved = Cost(amount=Decimal(f"{amount:.6f}"), currency=currency, rate=1)
        heads["vendor"] = [*heads.get("vendor", ()), moved]

    for at, period in enumerate(periods[: promise.case.rfp.months + 1]):
        lump, own = float(promise.lumps[at]), excess(at)
        lacking = lump if own is None else min(-own, lump)
        if lump < 0.005 or lacking < lump / 10:
            continue
        for near in (at + step for step in _NEARBY if 0 <= at + step < len(periods)):
            if (over := excess(near) or 0) >= lacking / 2:
                book(near, -(amount := min(over, lacking)))
                # A month whose running charges have no bill is still missing.
                if own is not None or promise.due(period, "vendor") - lump < 0.005:
                    book(at, amount)
                home = say("Before service") if period.name == BEFORE else period.name
                told = say("{0} of its bill is counted under: {1}.", whole_money(amount, currency), home)
                notes.setdefault(periods[near].name, []).append(told)
                break
    return found, notes
