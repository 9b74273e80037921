"""What failed units cost while they wait to be replaced."""

from collections.abc import Iterator

from tco.expression import Expr, given, least, step
from tco.money.bill import Bill, Cost
from tco.repairs import SOURCE, availability, share_in_repair, units_short
from tco.situation import Situation
from tco.wording import number


def downtime_costs(bill: Bill) -> Iterator[Cost]:
    situation, notes = bill.situation, bill.notes
    has_units = situation.offer.kind != "api"
    share = share_in_repair(situation) if has_units else None
    target = situation.workload.uptime.target if situation.workload.uptime else None
    if has_units and situation.offer.spare_units is None and (share is None or target is None):
        notes.not_assessed.append("spares")
    price = _lost_result_price(situation)
    if share is None or price is None:
        notes.not_assessed.append("downtime")
    if share is None:
        if has_units and target is not None:
            notes.warnings.append(
                "The workload has an availability target, but this offer gives no failure rate and "
                "replacement time. Its cost leaves out the downtime that other offers may be charged for."
            )
        return
    lost = _lost_share(bill, share, target)
    if price is not None:
        results = step("Results lost to downtime", bill.load.results * lost, "results", SOURCE)
        yield bill.cost("downtime", "Cost of the results lost", results * price * bill.months.running, SOURCE)


def _lost_result_price(situation: Situation) -> Expr | None:
    uptime = situation.workload.uptime
    if uptime and uptime.lost_result_price is not None:
        return situation.of_workload.within(uptime, "uptime")("lost_result_price")
    return situation.of_workload.maybe("bridge_price")


def _lost_share(bill: Bill, share: Expr, target: float | None) -> Expr:
    situation, fleet = bill.situation, bill.fleet
    relied_on = fleet.working_units if fleet.needed_units is None else fleet.needed_units
    units, needed = (int(count.value.max()) for count in (fleet.units, relied_on))
    available = availability(units, needed, float(share))
    # One job on every unit waits for the last of them. Other work loses only the missing units' part.
    lost = 1 - available if fleet.one_job else units_short(units, needed, float(share)) / needed
    key = f"{situation.of_evidence.key}.{needed}_of_{units}"
    source = f"Binomial count of units in repair, with {needed:,} needed out of {units:,}"
    ratio = lost / float(share) if float(share) else 0
    label = "Share of work lost, over a unit's share of time in repair"
    exposure = given(f"{key}.exposure", label, ratio, "", source, "estimated", held=True)
    lost_share = step("Share of the work lost to downtime", least(share * exposure, 1), "share", SOURCE)
    label = "Time with every needed unit working"
    bill.notes.figures |= {
        "share_in_repair": share,
        "availability": given(
            f"{key}.availability", label, available, "share", source, "estimated", held=True
        ),
        "lost_share": lost_share,
    }
    if target is not None and available < target:
        bill.notes.warnings.append(
            f"With the offer's spares, every needed unit works {number(100 * available, 6)}% of the time, "
            f"under the target of {number(100 * target, 6)}%."
        )
    return lost_share
