"""What a cloud meters: hours above a reserved base, and data sent out."""

from collections.abc import Iterator

from tco.case import InferenceWorkload
from tco.expression import Expr, added, most, step
from tco.money.bill import Bill, Cost
from tco.money.months import SOURCE
from tco.situation import HOURS_PER_MONTH


def billed_hours(bill: Bill, category: str) -> Expr:
    """A reserved base has paid for its machines, but not for a licence that is metered on them."""
    contract = bill.situation.offer.contract
    if category != "hardware" or not (contract and contract.reserved_units):
        return bill.load.unit_hours
    return step("Unit-hours above the reserved base", _burst_hours(bill), "hours", SOURCE)


def _burst_hours(bill: Bill) -> Expr:
    workload, reserved, hours = bill.situation.workload, bill.orders.units, bill.load.unit_hours
    serves_requests = isinstance(workload, InferenceWorkload)
    if not (serves_requests and workload.usage and workload.usage.daily_profile):
        if serves_requests:
            bill.notes.warnings.append(
                "With no daily profile, all work is taken to come at the peak, which overstates the burst."
            )
        return hours * most(1 - reserved / bill.fleet.working_units, 0)
    periods = []
    for index, period in enumerate(workload.usage.daily_profile):
        inputs = bill.situation.of_workload.within(period, f"usage.daily_profile.{index}")
        day_share = inputs("hours", f"Period {index + 1}: hours a day", held=True) / 24
        periods.append((day_share, inputs("relative_load", f"Period {index + 1}: relative load", held=True)))
    mean_load = step("Mean relative load", added(share * load for share, load in periods), "", SOURCE)
    mean_units = step("Mean units in use", hours / HOURS_PER_MONTH, "units", SOURCE)
    above = (share * most(mean_units * (load / mean_load) - reserved, 0) for share, load in periods)
    return added(above) * HOURS_PER_MONTH


def egress_costs(bill: Bill) -> Iterator[Cost]:
    situation = bill.situation
    usage, price = situation.workload.usage, situation.of_contract.maybe("egress_price")
    if situation.offer.kind != "cloud" and price is None:
        return
    if usage is None or usage.egress_gb_per_result is None:
        bill.notes.not_assessed.append("egress")
    elif price is None:
        bill.notes.missing.append("egress")
    else:
        sent_gb = bill.load.results * situation.of_workload.within(usage, "usage")("egress_gb_per_result")
        billed_gb = most(sent_gb - situation.of_contract("free_egress_gb"), 0) * bill.months.running
        yield bill.cost(
            "network", "Egress", billed_gb * situation.converted(price, situation.of_contract.currency)
        )
