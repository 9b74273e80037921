"""What failed units cost while they wait to be replaced."""

from collections.abc import Iterator

from tco.expression import Expr, highest, least, step
from tco.money.bill import Bill, Cost
from tco.names import CostCategory, Omission
from tco.numbers import number
from tco.repairs import SOURCE, covered, share_in_repair, units_short
from tco.words import say

_NO_FAILURE_RATE = say(
    "The workload has an availability target, but this offer gives no failure rate and replacement time. "
    "Its cost leaves out the downtime that other offers may be charged for."
)
_UNDER_TARGET = say(
    "With the offer's spares, every needed unit works {0}% of the time, under the target of {1}%."
)


def downtime_costs(bill: Bill) -> Iterator[Cost]:
    situation, notes = bill.situation, bill.notes
    has_units = situation.offer.kind != "api"
    share = share_in_repair(situation) if has_units else None
    target = situation.workload.uptime.target if situation.workload.uptime else None
    if has_units and situation.offer.spare_units is None and (share is None or target is None):
        notes.not_assessed.append(Omission.SPARES)
    price = _lost_result_price(bill)
    if share is None or price is None:
        notes.not_assessed.append(Omission.DOWNTIME)
    if share is None:
        if has_units and target is not None:
            notes.warnings.append(_NO_FAILURE_RATE)
        return
    lost = _lost_share(bill, share, target)
    if price is not None:
        results = step(say("Results lost to downtime"), bill.load.results * lost, say("results"), SOURCE)
        monthly = results * price * bill.months.running
        yield bill.cost(CostCategory.DOWNTIME, say("Cost of the results lost"), monthly, SOURCE)


def _lost_result_price(bill: Bill) -> Expr | None:
    situation, uptime = bill.situation, bill.situation.workload.uptime
    if uptime and uptime.lost_result_price is not None:
        return situation.of_workload.within(uptime, "uptime")("lost_result_price")
    return bill.bridge_price


def _lost_share(bill: Bill, share: Expr, target: float | None) -> Expr:
    fleet, working = bill.fleet, bill.fleet.working_units
    relied_on = working if fleet.needed_units is None else least(fleet.needed_units, working)
    units, needed = (highest(count) if count.value.ndim else count for count in (fleet.units, relied_on))
    spares = step(say("Units beyond those needed"), units - needed, say("units"), SOURCE)
    label = say("Time with every needed unit working")
    whole = step(label, covered(units, spares, share), "share", SOURCE, at_best="estimated")
    # One job on every unit waits for the last of them. Other work loses only the missing units' part.
    lost = 1 - whole if fleet.one_job else units_short(units, spares, share) / needed
    lost_share = step(say("Share of the work lost to downtime"), lost, "share", SOURCE, at_best="estimated")
    bill.notes.figures |= {"share_in_repair": share, "availability": whole, "lost_share": lost_share}
    if target is not None and (available := float(whole)) < target:
        bill.notes.warnings.append(_UNDER_TARGET.format(number(100 * available, 6), number(100 * target, 6)))
    return lost_share
