"""What a cloud meters: hours above a reserved base, and data sent out."""

from collections.abc import Iterator

from tco.expression import Expr, added, at_most, least, most, step
from tco.money.bill import Bill, Cost
from tco.money.months import SOURCE
from tco.money.prices import Price, prices
from tco.names import CostCategory, Omission
from tco.words import say


def billed_hours(bill: Bill, category: CostCategory) -> Expr:
    """A reserved base has paid for its machines, but not for a licence that is metered on them."""
    if category != CostCategory.HARDWARE or not bill.situation.offer.reserved_units:
        return bill.load.unit_hours
    hours = hours_above(bill, reserved_base(bill))
    return step(say("Unit-hours above the reserved base"), hours, say("hours"), SOURCE)


def hours_above(bill: Bill, units: Expr) -> Expr:
    use = bill.load.use
    if isinstance(use, Expr):
        return use * most(1 - units / bill.fleet.working_units, 0)
    return use.hours_above(units)


def lapses(bill: Bill, price: Price) -> bool:
    """A base that is not renewed gives way to the offer's own on-demand price."""
    ends = bill.months.ends_before_horizon(price.terms.term_months) and price.terms.renewal_amount is None
    return bool(bill.situation.offer.reserved_units) and price.line.is_rent and price.line.amount > 0 and ends


def reserved_base(bill: Bill) -> Expr:
    """A row, if it lapses."""
    lapsing = (
        price.term("term_months", held=True) for price in prices(bill.situation) if lapses(bill, price)
    )
    if not (terms := [term for term in lapsing if term is not None]):
        return bill.orders.units
    return bill.orders.units * at_most(bill.months.number, bill.months.start + least(*terms))


def egress_costs(bill: Bill) -> Iterator[Cost]:
    situation = bill.situation
    price = situation.of_contract.maybe("egress_price")
    if situation.offer.kind != "cloud" and price is None:
        return
    sent = [
        work.load.results * work.situation.of_workload.within(usage, "usage")("egress_gb_per_result")
        for work in bill.works
        if (usage := work.situation.workload.usage) and usage.egress_gb_per_result is not None
    ]
    if not sent:
        bill.notes.not_assessed.append(Omission.EGRESS)
    elif price is None:
        bill.notes.missing.append(Omission.EGRESS)
    else:
        billed_gb = most(added(sent) - situation.of_contract("free_egress_gb"), 0) * bill.months.running
        price = situation.converted(price, situation.of_contract.currency)
        yield bill.cost(CostCategory.NETWORK, say("Egress"), billed_gb * price)
