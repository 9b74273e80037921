"""Whether each option can be had, and its path from delivery to service."""

import datetime
from collections.abc import Iterator

from reports.cells import DASH, NO_FIGURE, Cells, numeral, section, side_by_side
from reports.charts.chart import Axis, Bars, Chart, Reference
from reports.charts.palette import GRID, part_colour
from reports.document import Badge, Block, Cell, Number, Paragraph, Table, Text
from tco import numbers
from tco.case.supply import STATUSES, Sourcing
from tco.names import CostCategory, GateName
from tco.results import Option
from tco.supply.gate import Availability
from tco.timeline import WAITS, Schedule, Stage, months_after
from tco.words import joined, say, titled

_NOT_STATED = Text(say("Not stated"), muted=True)
_MOST_TICKS = 7
Scheduled = list[tuple[Option, Schedule]]


@section("supply", say("Availability and delivery"), lambda option: option.schedule)
def build(cells: Cells) -> Iterator[Block]:
    sourcing = cells.case.sourcing or Sourcing()
    yield Paragraph(
        say(
            "An offer needs a dated confirmation that enough units are on sale. A price is not stock, "
            "and a confirmation goes stale after {0} days. The ready date is the delivery date plus "
            "the licence wait, customs and installation. Site work and porting start with the order, "
            "and add only the days that they outlast those waits.",
            sourcing.stale_after_days,
        )
    )
    for workload, options in cells.lots():
        yield cells.heading(workload)
        if sourcing.residency and workload.id not in sourcing.exempt_workloads:
            yield Paragraph(say("Its data must stay in {0}.", joined(sourcing.residency)))
        yield _stock(cells, options)
        scheduled = [(option, found) for option in options if (found := option.schedule)]
        if dated := [(option, found) for option, found in scheduled if found.ready]:
            yield _timeline(cells, dated)
        for group in side_by_side(scheduled):
            yield _dates(cells, list(group))
        legs: list[list[Cell]] = [
            [cells.offer(option), leg.label, numeral(leg.days), leg.source]
            for option, found in scheduled
            for stage in found.stages
            for leg in stage.legs
        ]
        if legs:
            yield Table(
                [say("Offer"), say("Wait"), say("Days"), say("Source")],
                legs,
                say("Where the waits come from"),
                folded=True,
            )


def _stock(cells: Cells, options: list[Option]) -> Table:
    def stated(value: float | None) -> Cell:
        return _NOT_STATED if value is None else numeral(value)

    rows: list[list[Cell]] = []
    sources: dict[str, None] = {}
    for option in options:
        found = option.stock or Availability()
        status: Cell = Text(say("Not confirmed"), muted=True)
        if found.status:
            note = say("Stale: {0}", found.observed) if found.stale else str(found.observed or "")
            status = Text(say("Set aside for you") if found.reserved else STATUSES[found.status], note)
        if found.source:
            sources[say("{0}: {1}.", cells.name(option), found.source.rstrip("."))] = None
        rows.append(
            [
                cells.offer(option, option.site or ""),
                Badge(option.gates[GateName.AVAILABILITY].state),
                status,
                stated(found.stated_units),
                cells.count(option, "units"),
                stated(found.lead_time_weeks),
                titled(found.allocation_risk) if found.allocation_risk else _NOT_STATED,
                stated(found.min_term_months),
            ]
        )
    columns = [
        say("Offer"),
        say("Gate"),
        say("Status"),
        say("Units available"),
        say("Units needed"),
        say("Lead time in weeks"),
    ]
    columns += [say("Risk of losing the allocation"), say("Minimum term in months")]
    return Table(columns, rows, say("Can it be had?"), joined(sources, " "))


def _timeline(cells: Cells, dated: Scheduled) -> Chart:
    rfp = cells.case.rfp
    deliveries = [found.delivery or rfp.as_of for _, found in dated]
    origin = min(rfp.as_of, rfp.start, *deliveries).replace(day=1)
    last = max(rfp.start, *(found.ready or rfp.start for _, found in dated))
    today, reached = (rfp.as_of - origin).days, [float((day - origin).days) for day in deliveries]
    lengths = [max(end - today, 0) for end in reached]
    bars = [Bars(say("Until delivery"), lengths, [min(end, today) for end in reached], GRID)]
    for position, (wait, label) in enumerate(WAITS.items()):
        days = [sum(stage.delay_days for stage in found.stages if stage.wait == wait) for _, found in dated]
        if any(days):
            bars.append(Bars(label, [count or None for count in days], reached, part_colour(position)))
        reached = [start + count for start, count in zip(reached, days, strict=True)]
    months = (last.year - origin.year) * 12 + last.month - origin.month + 1
    firsts = [months_after(origin, month) for month in range(0, months + 1, months // _MOST_TICKS + 1)]
    return Chart(
        say("From the evaluation date to the first day of service"),
        Axis(
            say("Date"),
            ticks={(day - origin).days: f"{day:%Y-%m}" for day in firsts},
            format=lambda days: str(origin + datetime.timedelta(days=round(days))),
        ),
        Axis(categories=[cells.label(option) for option, _ in dated]),
        bars,
        references=[Reference((rfp.start - origin).days, say("Needed by {0}", rfp.start))],
        end_labels=[str(found.ready) for _, found in dated],
        note=say(
            "Site work and porting show only where they hold up the start. A wait that was not "
            "assessed adds no time, so the true date may be later."
        ),
    )


def _dates(cells: Cells, group: Scheduled) -> Table:
    columns: list[list[Cell]] = []
    for option, found in group:
        until = cells.offer_of(option).valid_until
        note = say("From its lead time") if found.from_lead_time else ""
        bridge = option.categories.get(CostCategory.BRIDGE) if found.bridged else None
        columns.append(
            [
                Number(str(found.delivery), note=note) if found.delivery else _NOT_STATED,
                *(_wait(option, stage) for stage in found.stages),
                Number(str(found.ready), strong=True) if found.ready else NO_FIGURE,
                cells.count(option, "slack_days"),
                Number(str(found.months_late)) if found.ready else NO_FIGURE,
                cells.traced(option, bridge.node) if bridge else DASH,
                Badge(option.gates[GateName.DELIVERY].state),
                Badge(option.gates[GateName.VALIDITY].state, note=str(until or "")),
            ]
        )
    labels = [say("Delivery"), *WAITS.values(), say("Ready"), say("Days to spare"), say("Months late")]
    labels += [say("Bought elsewhere"), say("Delivery gate"), say("Quote still valid")]
    return Table(
        [say("Step"), *(cells.label(option) for option, _ in group)],
        [[label, *row] for label, *row in zip(labels, *columns, strict=True)],
        say("When is it ready?"),
        say("Waits are in days. A month that starts without the fleet is bought whole, at the bridge price."),
    )


def _wait(option: Option, stage: Stage) -> Cell:
    if stage.legs:
        note = say("Of {0}, started with the order", stage.days) if stage.overlap_days else ""
        return Number(numbers.number(stage.delay_days), note=note)
    if not stage.applies:
        return Text(say("Does not apply"), muted=True)
    if stage.wait == "site_work" and option.gates[GateName.FACILITY].state == "pass":
        return Text(say("None needed"), muted=True)
    return Text(say("Not assessed"), muted=True)
