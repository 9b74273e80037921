"""The `delivery` gate."""

import datetime
from collections.abc import Iterator

from tco.checks import Check, Gate, Owner
from tco.expression import Expr, step
from tco.numbers import counted
from tco.records import Grade
from tco.sized import SizedOption
from tco.supply.stock import delivery_by_lead_time, statement
from tco.timeline import WAITS, months_late
from tco.words import joined, say

_SHORTEN = say("Shorten the site work or the porting, since an earlier delivery alone would not be enough.")


def delivery(sized: SizedOption) -> Gate:
    sized.notes.parts["schedule"] = timeline = sized.timeline
    if timeline.ready is None or timeline.delivery is None:
        reason = say("The offer gives no delivery date.")
        return Gate.of([Check.unknown(reason, say("Ask for a committed date."), "vendor")])
    sized.notes.figures["slack_days"] = _slack(sized, timeline.delivery)
    checks = [_on_time(sized, timeline.ready), *_credible(sized, timeline.delivery)]
    # Whether the site needs work is the facility gate's answer.
    waits = [stage.wait for stage in timeline.stages if stage.unassessed and stage.wait != "site_work"]
    if absent := joined(WAITS[wait] for wait in waits):
        reason = say("Not assessed, so adding no time: {0}.", absent)
        checks.append(Check.passed(reason, name="waits"))
    return Gate.of(checks)


def _slack(sized: SizedOption, delivered: datetime.date) -> Expr:
    situation = sized.situation
    start, said = situation.case.rfp.start, None if situation.offer.delivery else statement(situation)

    def days(name: object, label: str, count: int, source: str, grade: Grade) -> Expr:
        key = f"{situation.place}.schedule.{name}"
        return situation.of_offer.found(key, label, count, say("days"), source, grade, held=True)

    label = say("Days from delivery to the need-by date")
    source = say("Delivery on {0}, needed by {1}", delivered, start)
    grade = "estimated" if said else situation.offer.grade or "quoted"
    slack = days("window", label, (start - delivered).days, source, grade)
    for index, leg in enumerate(sized.timeline.legs):
        if leg.days:
            slack -= days(index, leg.label, leg.days, leg.source, leg.grade)
    return step(say("Days to spare before the need-by date"), slack, say("days"), say("Ready date"))


def _on_time(sized: SizedOption, ready: datetime.date) -> Check:
    rfp, timeline = sized.situation.case.rfp, sized.timeline
    if not timeline.months_late:
        return Check.passed(say("Ready on {0}, needed by {1}.", ready, rfp.start))
    by_delivery = timeline.latest_delivery(rfp.start)
    sooner_days = ((timeline.delivery or ready) - (by_delivery or ready)).days
    lost, days = counted(timeline.months_late, "month"), counted(sooner_days, "day")
    fix = say("Ask for delivery {0} sooner.", days) if by_delivery else _SHORTEN
    owner: Owner = "vendor" if by_delivery else "engineering"
    if timeline.bridged:
        reason = say("Ready on {0}, needed by {1}: {2} must be bought at the bridge price.")
        return Check.conditional(reason.format(ready, rfp.start, lost), fix, owner)
    if timeline.months_late >= rfp.months:
        reason = say("Ready on {0}, needed by {1}: the whole horizon is lost.", ready, rfp.start)
        return Check.failed(reason, fix, owner)
    reason = say(
        "Ready on {0}, needed by {1}: {2} late, with no bridge price. Its figure is the on-time one."
    )
    if by_delivery:
        fix = say("Ask for delivery {0} sooner, or give the workload a bridge price.", days)
    return Check.failed(reason.format(ready, rfp.start, lost), fix, owner)


def _credible(sized: SizedOption, delivered: datetime.date) -> Iterator[Check]:
    """The quoted date prices the option, but an order placed now may no longer meet it."""
    situation, rfp = sized.situation, sized.situation.case.rfp
    by_lead_time = delivery_by_lead_time(situation)
    if situation.offer.delivery is None:
        reason = say(
            "The offer gives no date. By its lead time, an order of {0} arrives on {1}.", rfp.as_of, delivered
        )
        yield Check.conditional(reason, say("Ask for a committed date."), "vendor", name="date")
        return
    earliest = by_lead_time or rfp.as_of
    if earliest <= delivered:
        return
    if by_lead_time:
        reason = say("Delivery is quoted for {0}, but the lead time runs until {1}.", delivered, earliest)
    else:
        reason = say("The quoted delivery date, {0}, has already passed.", delivered)
    passed = max(rfp.as_of, delivered) - delivered  # Work that starts with the order slips by as much.
    ready = sized.timeline.ready_if(earliest - passed) + passed
    if months_late(rfp.start, ready) > sized.timeline.months_late:
        fix = say("Ask for a date that holds for an order placed now.")
        yield Check.unknown(reason, fix, "vendor", name="date")
    else:
        sized.notes.warnings.append(reason)
