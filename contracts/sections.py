"""What the contract's page and its PDFs say."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from contracts.dates import dates, payments
from contracts.models import Verdict
from contracts.standing import Standing
from formats.actuals.tally import Tally
from reports.charts.chart import Axis, Bars, Chart
from reports.document import Badge, Block, Callout, Cell, Facts, Heading, Number, Paragraph, Table, Text
from tco import numbers
from tco.checks import State
from tco.contract.acceptance import Assessment
from tco.contract.credits import Credit
from tco.contract.periods import BEFORE, months_after
from tco.contract.records import HEADS, OUTCOMES
from tco.contract.review import DRIVERS, Done, MonthRow, Review
from tco.words import joined, listed, long_date, say

OWNERS = {
    "ours": say("Ours"),
    "vendor": say("The vendor's"),
    "market": say("The market's"),
    "unsettled": say("The vendor's rates, or our idle hours"),
}
KINDS: dict[str, str] = {
    **{str(head): label for head, label in HEADS.items()},
    "work": say("Work done"),
    "rates": say("Measurements"),
    "power": say("Energy"),
}
_PAYMENTS = {"held": say("Held until acceptance"), "released": say("Released"), "scheduled": ""}
_STATES = {"pass": "", "conditional": say("Shortfall"), "fail": "", "unknown": ""}
_VERDICTS: dict[str, State] = {"accepted": "pass", "shortfall": "conditional", "rejected": "fail"}
ON_PROMISE = 0.01


def month_name(name: str) -> str:
    return say("Before service") if name == BEFORE else name


def figure(found: Review, value: float | None) -> str:
    return numbers.money(value, found.currency)


def change(found: Review) -> float | None:
    return found.forecast / found.awarded - 1 if found.forecast is not None and found.awarded else None


def _signed(value: float, places: int = 0) -> str:
    text = numbers.fixed(value, places)
    return "+" + text if numbers.rounded(value, places) > 0 else text


def _left_out(found: Review) -> bool:
    """Last month's bill may not have come yet."""
    awaited = f"{months_after(timezone.localdate(), -1):%Y-%m}"
    past = (row for row in found.months if (row.promised if row.month == BEFORE else row.month < awaited))
    return any(row.state != "compared" for row in past)


def answer(found: Review) -> Callout:
    if (by := change(found)) is None:
        return Callout(say("Not known yet."), say("Add a whole month's bill and work."), "unknown")
    worst = (found.forecast_high or 0) / found.awarded - 1
    share = numbers.percent(abs(by), 2)
    state: State = "fail" if by > ON_PROMISE else "pass"
    verdict = say("No. The work costs {0} more than promised.", share)
    if state == "pass":
        verdict = (
            say("Yes. The work costs {0} less than promised.", share)
            if by < -ON_PROMISE
            else say("Yes, within 1%.")
        )
        if found.assumed or worst > ON_PROMISE or found.overcharges or _left_out(found):
            state, verdict = "conditional", say("As far as it is measured, yes.")
    what = (
        say("Cost per {0}", found.result_name) if found.result_name else say("Present cost of all the work")
    )
    parts = [
        say(
            "{0}: heading for {1} over the term, against {2} awarded.",
            what,
            figure(found, found.forecast),
            figure(found, found.awarded),
        )
    ]
    low, high = figure(found, found.forecast_low), figure(found, found.forecast_high)
    if low != high:
        parts.append(say("The latency histograms allow {0} to {1}.", low, high))
    if state == "fail":
        largest = max(found.bridge, key=lambda step: step.over_term)
        parts.append(say("Largest cause: {0}.", DRIVERS[largest.driver][0]))
    return Callout(verdict, joined(parts, " "), state)


def review_blocks(standing: Standing) -> Iterator[Block]:
    found, promise = standing.review, standing.promise
    yield answer(found)
    if found.promised_to_date is not None:

        def against(actual: float | None, promised: float) -> str:
            return say(
                "{0}, against {1} promised",
                *(numbers.whole_money(x, found.currency) for x in (actual, promised)),
            )

        facts = [(say("Cost to date"), against(found.actual_to_date, found.promised_to_date))]
        if found.forecast_total is not None:
            facts.append((say("Cost at the end"), against(found.forecast_total, found.promised_total)))
            facts.append((say("Capacity runs out"), found.capacity_ends or say("Not within the term")))
        yield Facts(facts)
        yield from (Paragraph(text, small=True) for text in found.assumed)
        yield from _bridge(found)
    today = timezone.localdate()
    until = max(
        [today, *(p.first for p, row in zip(promise.periods, found.months, strict=True) if row.billed)]
    )
    begun = {each.name for each in promise.periods if each.first <= until}
    if rows := [
        row
        for row in found.months
        if (row.month in begun and (row.promised or row.work)) or row.state != "missing"
    ]:
        yield Heading(say("By month"))
        yield Table.of(_month(standing, row) for row in rows)
    if found.overcharges:
        yield Heading(say("Overcharges"))
        yield Table.of(
            {
                say("Month"): month_name(each.month),
                say("Item"): Text(each.item, say("Rate") if each.of == "rate" else say("Quantity")),
                say("Billed"): Number(numbers.number(each.billed, 6)),
                say("Agreed"): Number(numbers.number(each.agreed, 6)),
                say("Amount"): Number(numbers.money(each.amount, each.currency, places=2)),
            }
            for each in found.overcharges
        )
    if found.credits:
        yield Heading(say("Service credits"))
        yield Table.of(
            {
                say("Month"): each.month,
                say("Availability"): Number(numbers.percent(each.availability, 5)),
                say("Credit"): Number(
                    numbers.money(each.amount, found.currency, places=2),
                    note="" if each.billed else say("On the promised bill"),
                ),
                say("Claim by"): long_date(each.claim_by) if each.claim_by else say("Not stated"),
            }
            for each in found.credits
        )


def _bridge(found: Review) -> Iterator[Block]:
    total = sum(step.to_date for step in found.bridge)
    whole = numbers.add_up([step.to_date for step in found.bridge], total)
    places = 0 if found.awarded >= 1000 else max(2, numbers.places_for(found.awarded, 4))
    term = say("Cost per result") if found.result_name else say("Present cost")
    shown = [
        (s, x) for s, x in zip(found.bridge, whole, strict=True) if x or numbers.rounded(s.over_term, places)
    ]
    if not shown:
        return
    yield Heading(say("Where the difference comes from"))
    yield Table(
        [
            say("Cause"),
            say("Whose"),
            say("{0} ({1})", say("Cost to date"), found.currency),
            say("{0} ({1})", term, found.currency),
        ],
        [
            [DRIVERS[s.driver][0], OWNERS[s.owner], Number(_signed(x)), Number(_signed(s.over_term, places))]
            for s, x in shown
        ],
        total=[
            say("Total"),
            "",
            Number(_signed(sum(whole))),
            Number(_signed(sum(s.over_term for s in found.bridge), places)),
        ],
    )


def _done(done: Done) -> Cell:
    promised = say("of {0}", numbers.number(done.promised))
    low, high = numbers.number(done.low), numbers.number(done.high)
    between = say("{0} to {1}", low, high) if low != high else ""
    return Number(numbers.number(done.actual), note=joined((promised, between), "; "))


def _per_result(standing: Standing, row: MonthRow) -> Cell | None:
    """Not for a purchase, whose months leave out the hardware."""
    if standing.promise.offer.kind == "purchase" or len(row.work) != 1:
        return None
    (done,) = row.work.values()
    if row.actual is None or not done.actual or not done.promised:
        return None
    actual, promised = row.actual / done.actual, row.promised / done.promised
    return Number(
        figure(standing.review, actual), note=say("{0} promised", figure(standing.review, promised))
    )


def _month(standing: Standing, row: MonthRow) -> dict[str, Cell | None]:
    currency, promise = standing.review.currency, standing.promise
    notes = (say("Missing"),) if row.state == "missing" else row.notes
    if row.state == "partial":
        notes = (say("Left out."), *notes)
    work = {
        say("{0} ({1})", name, promise.alone(name).result_name): _done(row.work[name]) if row.work else ""
        for name in promise.present_costs
    }
    return {
        say("Month"): month_name(row.month),
        say("{0} ({1})", say("Promised"), currency): Number(numbers.fixed(row.promised)),
        say("{0} ({1})", say("Actual"), currency): Number(numbers.fixed(row.actual)),
        **work,
        say("The month's cost per result"): _per_result(standing, row),
        say("Notes"): Text(joined(notes, " "), muted=True) if notes else None,
    }


def order_blocks(standing: Standing) -> Iterator[Block]:
    promise, contract, currency = standing.promise, standing.contract, standing.promise.case.rfp.currency
    system = promise.orders[0].option.system
    shares = (
        x.workload if x.share == 1 else say("{0} ({1})", x.workload, numbers.percent(x.share))
        for x in contract.lots
    )
    outcome = (
        OUTCOMES[standing.verdict.outcome]
        if standing.verdict
        else say("Accepted")
        if standing.accepted
        else say("Not yet")
    )
    yield Facts(
        [
            (say("Vendor"), contract.vendor),
            (say("System"), say("{0} × {1}", promise.units, system) if promise.units else system),
            (say("Workloads"), listed(shares)),
            (
                say("Term"),
                say(
                    "{0} to {1}",
                    long_date(promise.start),
                    long_date(promise.periods[-1].end - timedelta(days=1)),
                ),
            ),
            (say("Present cost"), numbers.whole_money(promise.present_cost, currency)),
            (
                say("Promise"),
                Text(
                    str(contract.evaluation),
                    "" if contract.award_id else say("Signed elsewhere"),
                    url=contract.evaluation.get_absolute_url(),
                ),
            ),
            (say("Acceptance"), outcome),
        ]
    )
    paid = {f"payment-{at}": each for at, each in enumerate(payments(standing))}
    yield Table.of(
        {
            say("Date"): long_date(each.day),
            say("What is due"): Text(each.title, _PAYMENTS[payment.state] if payment else ""),
            say("Amount"): Number(numbers.whole_money(payment.amount, currency)) if payment else None,
        }
        for each in dates(standing)
        for payment in [paid.get(each.key)]
    )


def measures(found: Assessment, currency: str) -> Iterator[Block]:
    yield Table.of(
        (
            {
                say("Measure"): each.label,
                say("Claimed"): Number(numbers.quantity(each.claimed, each.unit, currency)),
                say("Measured"): Number(numbers.quantity(each.measured, each.unit, currency)),
                say("Outcome"): Badge(each.state, _STATES[each.state], each.note),
            }
            for each in found.measures
        ),
        note=say("The tolerance is {0}.", numbers.percent(found.tolerance)),
    )
    if found.shortfall:
        yield Paragraph.say(
            "The shortfall is worth {0} over the term.", numbers.whole_money(found.shortfall, currency)
        )


def certificate(standing: Standing, verdict: Verdict) -> Iterator[Block]:
    promise, rejected = standing.promise, verdict.outcome == "rejected"
    currency = promise.case.rfp.currency
    signed = say("Signed by {0} on {1}.", verdict.name, long_date(timezone.localdate(verdict.created_at)))
    yield Callout(
        OUTCOMES[verdict.outcome], joined((signed, verdict.comment), " "), _VERDICTS[verdict.outcome]
    )
    held = [numbers.whole_money(x.amount, currency) for x in payments(standing) if x.state != "scheduled"]
    facts = [(say("Vendor"), standing.contract.vendor), (say("System"), promise.orders[0].option.system)]
    facts += [(_PAYMENTS["held" if rejected else "released"], amount) for amount in held]
    facts += [] if rejected else [(say("Export control"), say("Legal's clearance was in force."))]
    yield Facts(facts)
    yield from measures(Assessment.load(verdict.assessment), currency)
    yield from (Paragraph(source, small=True) for source in verdict.sources)


def sources(standing: Standing) -> Table:
    rows: list[list[Cell]] = [
        [each.month, joined((KINDS[each.kind], each.part)), Text(each.source or say("Typed"), each.name)]
        for each in standing.entries
    ]
    rows += [
        [month, joined((KINDS["work"], each.workload)), say("Pushed from {0}", each.name)]
        for each in standing.contract.meters.order_by("name")
        for month in sorted(Tally(**each.tally).counts)
    ]
    return Table([say("Month"), say("Item"), say("Source")], rows)


def monthly_chart(found: Review) -> Chart:
    rows = [row for row in found.months[1:] if row.state == "compared"]
    return Chart(
        say("By month"),
        Axis(categories=[row.month for row in rows]),
        Axis(found.currency),
        [
            Bars(say("Promised"), [row.promised for row in rows]),
            Bars(say("Actual"), [row.actual for row in rows]),
        ],
        stacked=False,
    )


def claim(standing: Standing, credit: Credit) -> str:
    currency = standing.review.currency
    period = next(each for each in standing.promise.periods if each.name == credit.month)
    outages = [
        joined(
            (
                f"{each.day} {each.time} UTC",
                numbers.counted(each.minutes, "minute"),
                numbers.percent(each.share),
                each.ticket,
            )
        )
        for each in standing.gathered.actuals.outages
        if each.span[0].date() < period.end and each.span[1].date() >= period.first
    ]
    text = say(
        "To {0}: in {1} the service was available {2} of the time, against {3} agreed. We claim a credit of "
        "{4} of {5}, which is {6}, for these outages:",
        standing.contract.vendor,
        credit.month,
        numbers.percent(credit.availability, 5),
        numbers.percent(credit.promised, 5),
        numbers.percent(credit.share),
        *(numbers.money(amount, currency, places=2) for amount in (credit.bill, credit.amount)),
    )
    return joined((text, *outages), "\n")
