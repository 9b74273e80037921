"""The offer's own price lines, and the resale of what they bought."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from tco.case import Line
from tco.case.lines import REQUIRED
from tco.expression import Expr, added, step
from tco.money.bill import Bill, Cost
from tco.money.months import SOURCE
from tco.situation import HOURS_PER_MONTH

_EVERY = {"once": "once", "year": "a year", "month": "a month", "hour": "an hour", "used_hour": "a used hour"}


def line_costs(bill: Bill) -> Iterator[Cost]:
    offer = bill.situation.offer
    priced = {line.category for line in offer.lines if line.amount >= 0} | bill.load.costs.keys()
    bill.notes.missing += [c for c in REQUIRED if c not in {*priced, *offer.included, *offer.not_applicable}]
    if any(line.every == "used_hour" for line in offer.lines):
        bill.notes.warnings.append("On-demand hours assume perfect autoscaling: no idle hour is paid for.")
    one_off_paid = _one_off_paid(bill)
    for index, line in enumerate(offer.lines):
        if line.every == "used_hour":
            monthly = _per_unit(bill, index, line) * bill.load.unit_hours * bill.months.running
        elif line.every == "hour":
            monthly = _for_the_order(bill, index, line) * HOURS_PER_MONTH * bill.months.running
        else:
            when = {"once": one_off_paid, "year": bill.months.years_due, "month": bill.months.running}
            monthly = _for_the_order(bill, index, line) * when[line.every]
        yield bill.cost(line.category, _name(index, line), monthly)


def one_off_total(bill: Bill, categories: Collection[str], label: str) -> Expr | None:
    """The sum of the one-off lines in these categories, or None when there are none."""
    amounts = [
        _for_the_order(bill, index, line)
        for index, line in enumerate(bill.situation.offer.lines)
        if line.every == "once" and line.category in categories
    ]
    return step(label, added(amounts), bill.situation.currency, SOURCE) if amounts else None


def residual_value(bill: Bill) -> Iterator[Cost]:
    situation = bill.situation
    hardware = one_off_total(bill, {"hardware"}, "One-off hardware price")
    if situation.offer.kind != "purchase" or hardware is None:
        return
    if situation.offer.residual is None:
        bill.notes.not_assessed.append("resale value")
        return
    # The buyer sets it, so it does not take the quote's source and grade.
    buyer = situation.offer.model_copy(update={"source": "The buyer's assumption", "grade": "assumed"})
    share = replace(situation.of_offer, record=buyer)("residual", "Resale share")
    yield bill.cost("residual", "Resale", -(share * hardware) * bill.months.only(bill.months.horizon))


def _name(index: int, line: Line) -> str:
    return f"Line {index + 1}, {line.description or line.category}"


def _price(bill: Bill, index: int, line: Line) -> Expr:
    inputs = bill.situation.of_offer.within(line, f"lines.{index}").priced_in(line.currency)
    amount = inputs("amount", f"{_name(index, line)}: price per {line.per}, {_EVERY[line.every]}")
    price = bill.situation.converted(amount, line.currency)
    if line.quantity == 1:
        return price
    return price * inputs("quantity", f"{_name(index, line)}: quantity", held=True)


def _per_unit(bill: Bill, index: int, line: Line) -> Expr:
    price = _price(bill, index, line)
    return price * bill.situation.accelerators_per_unit if line.per == "accelerator" else price


def _for_the_order(bill: Bill, index: int, line: Line) -> Expr:
    return (
        _price(bill, index, line) if line.per == "order" else _per_unit(bill, index, line) * bill.fleet.units
    )


def _one_off_paid(bill: Bill) -> Expr:
    shares = []
    for index, payment in enumerate(bill.situation.offer.payments):
        inputs = bill.situation.of_offer.within(payment, f"payments.{index}")
        month = inputs("month", f"Payment {index + 1}: month", held=True)
        shares.append(inputs("share", f"Payment {index + 1}: share", held=True) * bill.months.only(month))
    return step(
        "Share of one-off prices paid", added(shares) if shares else bill.months.only(0), "share", SOURCE
    )
