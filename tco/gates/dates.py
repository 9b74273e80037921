"""The `delivery` and `validity` gates."""

from tco.gates.subject import Subject
from tco.results import Check, Gate
from tco.wording import counted


def delivery(subject: Subject) -> Gate:
    rfp, timeline = subject.situation.case.rfp, subject.timeline
    if timeline.ready is None:
        reason = "The offer gives no delivery date."
        return Gate.of(
            [Check(state="unknown", reason=reason, fix="Ask for a committed date.", owner="vendor")]
        )
    dates = f"Ready on {timeline.ready}, needed by {rfp.start}"
    if not timeline.months_late:
        return Gate.of([Check(state="pass", reason=f"{dates}.")])
    lost, sooner = (
        counted(timeline.months_late, "month"),
        f"Ask for delivery {counted((timeline.ready - rfp.start).days, 'day')} sooner",
    )
    if timeline.bridged:
        reason = f"{dates}: {lost} must be bought at the bridge price."
        return Gate.of([Check(state="conditional", reason=reason, fix=f"{sooner}.", owner="vendor")])
    if timeline.months_late >= rfp.months:
        reason = f"{dates}: the whole horizon is lost."
        return Gate.of([Check(state="fail", reason=reason, fix=f"{sooner}.", owner="vendor")])
    reason = f"{dates}: {lost} late, with no bridge price. Its figure is the on-time one."
    return Gate.of(
        [
            Check(
                state="fail",
                reason=reason,
                fix=f"{sooner}, or give the workload a bridge price.",
                owner="vendor",
            )
        ]
    )


def validity(subject: Subject) -> Gate:
    until, today = subject.situation.offer.valid_until, subject.situation.case.rfp.as_of
    if until is None:
        reason = "The quote does not say how long it is valid."
        return Gate.of([Check(state="unknown", reason=reason, fix="Ask for an expiry date.", owner="vendor")])
    if until < today:
        reason = f"The quote expired on {until}, {counted((today - until).days, 'day')} before {today}."
        return Gate.of(
            [Check(state="fail", reason=reason, fix="Ask the vendor to extend it.", owner="vendor")]
        )
    return Gate.of([Check(state="pass", reason=f"The quote is valid until {until}.")])
