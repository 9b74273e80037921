"""What a cloud meters: hours above a reserved base, and data sent out."""

from collections.abc import Iterator

from tco.day import Day
from tco.expression import Expr, most, step
from tco.money.bill import Bill, Cost
from tco.money.months import SOURCE
from tco.names import CostCategory, Omission
from tco.words import say


def billed_hours(bill: Bill, category: CostCategory) -> Expr:
    """A reserved base has paid for its machines, but not for a licence that is metered on them."""
    if category != CostCategory.HARDWARE or not bill.situation.offer.reserved_units:
        return bill.load.unit_hours
    reserved, use = bill.orders.units, bill.load.use
    if isinstance(use, Day):
        hours = use.hours_above(reserved)
    else:
        hours = use * most(1 - reserved / bill.fleet.working_units, 0)
    return step(say("Unit-hours above the reserved base"), hours, say("hours"), SOURCE)


def egress_costs(bill: Bill) -> Iterator[Cost]:
    situation = bill.situation
    usage, price = situation.workload.usage, situation.of_contract.maybe("egress_price")
    if situation.offer.kind != "cloud" and price is None:
        return
    if usage is None or usage.egress_gb_per_result is None:
        bill.notes.not_assessed.append(Omission.EGRESS)
    elif price is None:
        bill.notes.missing.append(Omission.EGRESS)
    else:
        sent_gb = bill.load.results * situation.of_workload.within(usage, "usage")("egress_gb_per_result")
        billed_gb = most(sent_gb - situation.of_contract("free_egress_gb"), 0) * bill.months.running
        price = situation.converted(price, situation.of_contract.currency)
        yield bill.cost(CostCategory.NETWORK, say("Egress"), billed_gb * price)
