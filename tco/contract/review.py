"""Promised against actual. Each driver in turn takes its measured value, and the trace is replayed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean, median
from typing import Literal

import numpy as np

from tco.case import InferenceWorkload
from tco.contract import in_time
from tco.contract.credits import Credit, credit, down_minutes
from tco.contract.lumps import in_currency, rebooked
from tco.contract.periods import Period
from tco.contract.promise import Course, Levers, Promise
from tco.contract.rates import Overcharge, overcharges
from tco.contract.records import HEADS, Cost, Head, Outage, Terms, Work
from tco.numbers import percent
from tco.operations import Value
from tco.records import Record
from tco.words import Said, listed, say

Owner = Literal["ours", "vendor", "market", "unsettled"]
DRIVERS: dict[str, tuple[str, Owner]] = {
    "demand": (say("Demand"), "ours"),
    "speed": (say("Speed"), "vendor"),
    "latency_and_quality": (say("Latency and quality"), "vendor"),
    "downtime": (say("Downtime"), "vendor"),
    "exchange_rate": (say("Exchange rate"), "market"),
    "price": (say("Price"), "vendor"),
    "energy": (say("Energy"), "ours"),
    "other": (say("Other"), "ours"),
}
"""In the order of the bridge."""
WHOLE_MONTH = 0.98
RECENT_MONTHS = 3
End = Literal["low", "high"] | None


@dataclass(frozen=True)
class Actuals:
    """By the name of the period."""

    costs: Mapping[str, Mapping[Head, Sequence[Cost]]] = field(default_factory=dict)
    work: Mapping[str, Mapping[str, Work]] = field(default_factory=dict)
    outages: Sequence[Outage] = ()
    speeds: Mapping[str, float] = field(default_factory=dict)
    """By workload, as accepted. It holds until another is measured."""


class Done(Record):
    promised: float
    actual: float | None = None
    low: float | None = None
    high: float | None = None


class MonthRow(Record):
    month: str
    state: Literal["compared", "partial", "missing"]
    promised: float
    promised_by_head: dict[str, float]
    billed: dict[str, float]
    actual: float | None
    """With what was not billed at the award's prices, for the work that was done."""
    work: dict[str, Done]
    bridge: dict[str, float]
    notes: tuple[Said, ...]


class Step(Record):
    driver: str
    owner: Owner
    to_date: float
    over_term: float
    """Its part of the change in `Review.forecast`."""


class Review(Record):
    currency: str
    result_name: Said
    """Blank for several workloads, whose figure is the present cost of the promised work."""
    months: tuple[MonthRow, ...]
    promised_to_date: float | None
    actual_to_date: float | None
    awarded: float
    forecast: float | None
    forecast_low: float | None
    forecast_high: float | None
    promised_total: float
    forecast_total: float | None
    capacity_ends: str | None
    bridge: tuple[Step, ...]
    assumed: tuple[Said, ...]
    overcharges: tuple[Overcharge, ...]
    credits: tuple[Credit, ...]
    levels: dict[str, dict[str, float]]
    """By lever and workload, the multiple of the promise that the forecast takes."""


@dataclass(frozen=True)
class _Measured:
    results: float
    in_time: float | None = None
    quality: float | None = None
    """Multiples of the promise. None where nothing measures it."""


def _measured(promise: Promise, name: str, work: Work, end: End = None) -> _Measured | None:
    workload, option = promise.case.workload(name), promise.alone(name)
    if not isinstance(workload, InferenceWorkload):
        return None if work.completed is None else _Measured(work.completed)
    timely, good = option.value("attainment") or 1, option.value("quality_pass_rate") or 1
    share, quality = work.in_time_share, work.quality_pass_rate
    if share is None and (between := in_time.bounds(work.counts, workload.slo.limits_ms())):
        # The promise stands until the bounds rule it out.
        share = between[end == "high"] if end else min(max(timely, between[0]), between[1])
    useful = (
        (work.output_tokens or 0)
        * (good if quality is None else quality)
        * (1 - (workload.reasoning_share or 0))
    )
    if (accepted := work.accepted_tokens) is None:
        if work.output_tokens is None:
            return None
        accepted = useful * (timely if share is None else share)
    elif useful:
        share = accepted / useful
    ratios = (None if share is None else share / timely, None if quality is None else quality / good)
    return _Measured(accepted / 1e6, *ratios)


def _gaps(promise: Promise, actuals: Actuals, period: Period) -> Iterator[str]:
    """What keeps a month out of the comparison."""
    costs, work = actuals.costs.get(period.name, {}), actuals.work.get(period.name, {})
    due = promise.due(period, "vendor") > 0.005
    if ("vendor" not in costs and due) or not costs:
        yield say("No bill.")
    for each in (one for found in costs.values() for one in found):
        if each.rate is None:
            yield say("No exchange rate for {0}.", each.currency)
        if each.part_month:
            yield say("The bill covers a part of the month.")
    for name in promise.present_costs if period.month else ():
        if name not in work or _measured(promise, name, work[name]) is None:
            yield say("No work is recorded for {0}.", name)
        elif (hours := work[name].hours) is not None and hours < WHOLE_MONTH * period.days * 24:
            yield say(
                "The counts for {0} cover {1} of the month.", name, percent(hours / period.days / 24, 2)
            )


@dataclass(frozen=True)
class _Pass:
    """The promise, then the course after each driver."""

    courses: list[Course]
    levels: dict[str, dict[str, float]]


def _replayed(promise: Promise, actuals: Actuals, compared: Sequence[Period], end: End = None) -> _Pass:
    """Months that are not compared follow the latest ones."""
    size, served = len(promise.discount), [each for each in compared if each.month]
    promised, names = promise.promised, list(promise.present_costs)

    def row(of: Callable[[Period], float | None], usual: float = 1, recent: int = RECENT_MONTHS) -> Value:
        found = {period.month: value for period in served if (value := of(period)) is not None}
        telling = [found[period.month] for period in served if _tells(period) and period.month in found]
        values = np.full(size, fmean(telling[-recent:]) if telling else usual)
        values[: next(iter(found), 0)] = usual
        values[list(found)] = list(found.values())
        return values

    def of(name: str, period: Period) -> _Measured:
        found = _measured(promise, name, actuals.work[period.name][name], end)
        assert found is not None, "a month with a gap is not compared"
        return found

    down = {each.month: down_minutes(each, actuals.outages) / (each.days * 1440) for each in served}
    got, good_enough, wanted, speed, timely, good = (dict[str, Value]() for _ in range(6))
    for name in names:
        measured = {period: of(name, period) for period in served}
        done = {p.month: measured[p].results / (promised.results[name][p.month] * p.share) for p in served}
        asked, unhindered = {}, {}
        for period in served:
            month, one = period.month, measured[period]
            up = 1 - down[month]
            kept = (1 if one.in_time is None else one.in_time) * (1 if one.quality is None else one.quality)
            # Nothing says whether lost work was asked for again. So demand lies between what was accepted
            # and what would have been, and takes the value there that is nearest to the promise.
            asked[month] = median((done[month], 1, done[month] / (up * kept))) if up * kept else 1
            unhindered[month] = median((done[month], asked[month], done[month] / up)) if up else asked[month]
        # Runs and jobs come in lumps, so every month counts.
        recent = RECENT_MONTHS if promise.case.workload(name).kind == "inference" else size
        wanted[name] = row(lambda p: asked[p.month], recent=recent)  # noqa: B023
        good_enough[name] = row(lambda p: unhindered[p.month], recent=recent)  # noqa: B023
        got[name] = good_enough[name].copy()
        got[name][list(done)] = list(done.values())
        accepted = promise.speed_ratio(name, actuals.speeds.get(name)) or 1
        speed[name] = row(lambda p: promise.speed_ratio(name, actuals.work[p.name][name].speed), accepted, 1)  # noqa: B023
        timely[name] = row(lambda p: measured[p].in_time)  # noqa: B023
        good[name] = row(lambda p: measured[p].quality)  # noqa: B023
    rates = {}
    for code, agreed in promise.case.rfp.fx.items():
        paid = {
            period.month: each.rate / agreed.rate
            for period in compared
            for costs in actuals.costs[period.name].values()
            for each in costs
            if each.currency == code and each.rate
        }
        rates[code] = row(lambda p: paid.get(p.month), recent=1)  # noqa: B023
        rates[code][0] = paid.get(0, 1)
    known = np.isin(np.arange(size), [each.month for each in served]).astype(float)
    steps = [Levers(demand=wanted, done=known)]
    steps.append(replace(steps[-1], speed=speed))
    steps.append(replace(steps[-1], in_time=timely, quality=good, demand=good_enough))
    steps.append(replace(steps[-1], demand=got))
    steps.append(replace(steps[-1], rates=rates))
    courses = [promised, *map(promise.course, steps)]
    groups: tuple[tuple[Head, ...], ...] = (("vendor",), ("energy",), ("facility", "staff", "border"))
    for heads in groups:
        billed: dict[str, Value] = {
            head: _as_billed(promise, courses[-1], head, actuals, compared) for head in heads
        }
        courses.append(replace(courses[-1], costs={**courses[-1].costs, **billed}))
    last = {"demand": wanted, "speed": speed, "in_time": timely, "quality": good}
    recent_levels = {
        lever: {
            name: float(values[min(served[-1].month + 1, size - 1)] if served else values[-1])
            for name, values in rows.items()
        }
        for lever, rows in last.items()
    }
    return _Pass(courses, recent_levels)


def _as_billed(
    promise: Promise, course: Course, head: Head, actuals: Actuals, compared: Sequence[Period]
) -> Value:
    """Later running charges follow the median of the latest bills, so one odd bill is not carried forward."""
    modelled = course.costs.get(head, 0 * course.short)
    lumps = promise.lumps if head == "vendor" else 0 * modelled
    running, billed = modelled - lumps, {}
    for period in compared:
        if costs := actuals.costs[period.name].get(head):
            whole = promise.unshared(period) if head == "vendor" else 0
            billed[period.month] = ((in_currency(costs) or 0) - whole) / period.share
    usual = [p.month for p in compared if _tells(p) and p.month in billed and abs(lumps[p.month]) < 0.005]
    recent, later = usual[-RECENT_MONTHS:], slice(max(billed, default=0) + 1, promise.case.rfp.months + 1)
    values = modelled.copy()
    if recent and all(running[month] > 0.005 for month in recent):
        values[later] += running[later] * (median(billed[month] / running[month] for month in recent) - 1)
    elif recent:  # A charge that the promise lacks.
        values[later] += median(billed[month] - running[month] for month in recent)
    values[list(billed)] = list(billed.values())
    return values


def _tells(period: Period) -> bool:
    """Whether it is long enough to forecast from."""
    return period.month > 0 and period.share >= 0.5


def _over_term(promise: Promise, course: Course, compared: Sequence[Period]) -> Course:
    """A part month's difference counts for its own days only."""
    weights, promised = np.ones(len(promise.discount)), promise.promised
    weights[[each.month for each in compared]] = [each.share for each in compared]

    def blended(rows: dict[str, Value], base: dict[str, Value]) -> dict[str, Value]:
        return {key: base.get(key, 0) + (row - base.get(key, 0)) * weights for key, row in rows.items()}

    return replace(
        course, costs=blended(course.costs, promised.costs), results=blended(course.results, promised.results)
    )


def _cost(course: Course) -> Value:
    return sum(course.costs.values(), 0 * course.short)


def cost_of_promised_work(promise: Promise, course: Course) -> float:
    """The award's present cost with this course's changes, over the share of the promised work done."""
    promised, discount = promise.promised, promise.discount
    cost = promise.present_cost + float((_cost(course) - _cost(promised)) @ discount)
    weights = promise.present_costs if promise.present_cost else dict.fromkeys(promise.present_costs, 1.0)
    done = sum(
        weight * float(course.results[name] @ discount) / float(promised.results[name] @ discount)
        for name, weight in weights.items()
    )
    return cost / max(done / sum(weights.values()), 1e-9)


def review(promise: Promise, terms: Terms, actuals: Actuals) -> Review:
    costs, moved = rebooked(promise, actuals.costs)
    actuals = replace(actuals, costs=costs)
    gaps = {period.name: tuple(dict.fromkeys(_gaps(promise, actuals, period))) for period in promise.periods}
    compared = [period for period in promise.periods if not gaps[period.name]]
    tail = promise.periods[promise.case.rfp.months + 1 :]
    main = [period for period in compared if period not in tail]
    found = _replayed(promise, actuals, main)
    # The last part month shares its month of service with the one before, so it is replayed by itself.
    passes = dict.fromkeys(main, found) | {p: _replayed(promise, actuals, [p]) for p in tail if p in compared}
    rows = [
        _row(promise, actuals, period, passes.get(period), (*gaps[period.name], *moved.get(period.name, ())))
        for period in promise.periods
    ]
    counted = [row for row in rows if row.state == "compared"]
    names = list(promise.present_costs)
    scale = 1 / float(promise.promised.results[names[0]] @ promise.discount) if len(names) == 1 else 1

    def figure(course: Course) -> float:
        return cost_of_promised_work(promise, _over_term(promise, course, main)) * scale

    figures = [figure(course) for course in found.courses]
    served = any(map(_tells, main))
    sides: tuple[End, ...] = ("low", "high")
    bounded = any(done.low != done.high for row in counted for done in row.work.values())
    ends = [_replayed(promise, actuals, main, end).courses[-1] for end in sides if bounded]
    between = [figures[-1], *map(figure, ends)]
    steps = [
        Step(
            driver=driver,
            # A meter's bill also rises with hours that did no work.
            owner="unsettled" if driver == "price" and promise.offer.is_on_demand else owner,
            to_date=sum(row.bridge[driver] for row in counted),
            over_term=figures[at + 1] - figures[at],
        )
        for at, (driver, (_, owner)) in enumerate(DRIVERS.items())
    ]
    last, latest = (
        _over_term(promise, found.courses[-1], main),
        max((period.month for period in main), default=0),
    )
    short = (p.name for p in promise.periods if p.month > latest and last.short[p.month] > 1e-6)
    bills = [(p, cost) for p in promise.periods for cost in actuals.costs.get(p.name, {}).get("vendor", ())]
    return Review(
        currency=promise.case.rfp.currency,
        result_name=promise.alone(names[0]).result_name if len(names) == 1 else "",
        months=tuple(rows),
        promised_to_date=sum(row.promised for row in counted) if counted else None,
        actual_to_date=sum(row.actual or 0 for row in counted) if counted else None,
        awarded=figures[0],
        forecast=figures[-1] if served else None,
        forecast_low=min(between) if served else None,
        forecast_high=max(between) if served else None,
        promised_total=float(_cost(promise.promised).sum()),
        forecast_total=float(_cost(last).sum()) if served else None,
        capacity_ends=next(short, None),
        bridge=tuple(steps) if counted else (),
        assumed=tuple(_assumed(promise, actuals, compared)),
        overcharges=tuple(each for period, cost in bills for each in overcharges(promise, period, cost)),
        credits=tuple(_credits(promise, terms, actuals, rows)),
        levels=found.levels,
    )


def _row(
    promise: Promise, actuals: Actuals, period: Period, found: _Pass | None, gaps: tuple[str, ...]
) -> MonthRow:
    month, share = period.month, period.share
    costs, work = actuals.costs.get(period.name, {}), actuals.work.get(period.name, {})
    totals = [
        float(_cost(course)[month]) * share + promise.unshared(period)
        for course in (found.courses if found else [promise.promised])
    ]
    done = {}
    for name in promise.present_costs if month else ():
        ends: dict[str, End] = {"actual": None, "low": "low", "high": "high"}
        each = {key: _measured(promise, name, work[name], end) for key, end in ends.items() if name in work}
        stated = {key: one.results for key, one in each.items() if one}
        done[name] = Done(promised=float(promise.promised.results[name][month]) * share, **stated)
    return MonthRow(
        month=period.name,
        state="compared" if found else "partial" if costs or work else "missing",
        promised=totals[0],
        promised_by_head={head: promise.due(period, head) for head in promise.promised.costs},
        billed={head: amount for head, each in costs.items() if (amount := in_currency(each)) is not None},
        actual=totals[-1] if found else None,
        work=done,
        bridge=dict(zip(DRIVERS, np.diff(totals).tolist(), strict=False)),
        notes=gaps if costs or work else (),
    )


def _assumed(promise: Promise, actuals: Actuals, compared: Sequence[Period]) -> Iterator[str]:
    """What some compared month takes from the award, for want of a measurement."""
    due = promise.promised.costs
    lacking = [
        label
        for head, label in HEADS.items()
        if any(
            head in due and due[head][p.month] > 0.005 and head not in actuals.costs[p.name] for p in compared
        )
    ]
    for name in promise.present_costs:
        works = [actuals.work[period.name][name] for period in compared if period.month]
        if works and promise.speed(name) and name not in actuals.speeds and not any(w.speed for w in works):
            lacking.append(say("Speed"))
        for work in works if promise.case.workload(name).kind == "inference" else ():
            if work.accepted_tokens is None and (found := _measured(promise, name, work)):
                lacking += [say("Share of tokens in time")] * (found.in_time is None)
                lacking += [say("Quality pass rate")] * (found.quality is None)
    if lacking:
        yield say(
            "Not measured in every month, and so taken from the award: {0}.", listed(dict.fromkeys(lacking))
        )


def _credits(promise: Promise, terms: Terms, actuals: Actuals, rows: Sequence[MonthRow]) -> Iterator[Credit]:
    for period, row in zip(promise.periods, rows, strict=True):
        costs = actuals.costs.get(period.name, {}).get("vendor", ())
        billed = "vendor" in row.billed and not any(each.part_month for each in costs)
        bill = (row.billed if billed else row.promised_by_head)["vendor"]
        if found := credit(period, down_minutes(period, actuals.outages), terms, bill, billed=billed):
            yield found
