"""Every way to serve all the work, and a day on a shared fleet."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from reports.cells import DASH, Cells, fails, numeral, share_cell, side_by_side, standing, why_unranked
from reports.charts.chart import Axis, Bars, Chart
from reports.charts.palette import GRID, part_colour
from reports.document import (
    Block,
    Cell,
    Heading,
    Number,
    Paragraph,
    Row,
    Section,
    Table,
    Text,
    remarks,
)
from reports.sections.commitment import break_even_table, how_much
from tco import numbers
from tco.findings.analysis import Outcome
from tco.findings.sharing import Sharing
from tco.findings.ways import Way
from tco.recommendation import chosen_fleet, orders_of
from tco.results import Option
from tco.split.headline import order_name
from tco.words import capitalised, joined, listed, say

_MOST_WAYS_IN_PRINT = 5


def applies(cells: Cells) -> bool:
    return cells.result.ways is not None and len(cells.case.workloads) > 1 and bool(cells.result.options)


def build(cells: Cells) -> Section | None:
    return (
        Section("fleets", say("All the work"), _blocks(cells))
        if applies(cells) and cells.result.fleets
        else None
    )


def _blocks(cells: Cells) -> Iterator[Block]:
    result = cells.result
    ways = result.ways.found if result.ways else ()
    shown = ways[:_MOST_WAYS_IN_PRINT] if cells.in_print else ways
    if shown:
        note = say(
            "A fleet pays for staff, storage and spares once, and runs jobs on the units that are free."
        )
        yield Table.of((_way(cells, way) for way in shown), say("Ways to serve everything"), note)
    others = (each for each in result.fleets if each.rank is None)
    yield from remarks(say("Fleets that are not ranked"), (_why_not(cells, each) for each in others))
    first = chosen_fleet(result) or min(result.fleets, key=lambda each: each.rank or len(result.fleets) + 1)
    if first.priced and first.sharing:
        yield from _fleet(cells, first, first.sharing)
    for group in side_by_side(result.ways.scenarios if result.ways else ()):
        yield ways_table(cells, group)
    turns = result.ways.break_evens if result.ways else ()
    shown_turns = [each for each in turns if not cells.in_print or result.fleets[each.option] is first]
    if shown_turns:
        yield break_even_table(cells, shown_turns, result.fleets)
    for commitment in result.ways.commitments if result.ways else ():
        yield from how_much(cells, commitment, result.fleets)


def _total(cells: Cells, way: Way, *, strong: bool = False) -> Cell:
    first, *others = orders_of(cells.result, way.lots)
    if others:
        return Number(cells.whole_money(way.present_cost), strong=strong)
    return cells.cost(first, "present_cost", strong=strong)


def _way(cells: Cells, way: Way) -> Row:
    spread, orders = way.spread, orders_of(cells.result, way.lots)
    ends = (
        [cells.whole_money(end) if end is not None else say("unbounded") for end in (spread.p10, spread.p90)]
        if spread
        else []
    )
    return {
        say("Way"): Text(capitalised(order_name(cells.result, way)), strong=True),
        say("Units"): Number(joined((str(lot.units) for lot in way.lots if lot.units), " + ") or "–"),
        say("Present cost"): _total(cells, way, strong=True),
        say("Score"): None if way.score is None else Number(numbers.fixed(way.score, 1)),
        say("P10 to P90"): Number(ends[0], note=say("to {0}", ends[1])) if ends else None,
        say("Chance of being cheapest"): share_cell(spread.chance_cheapest) if spread else None,
        say("Standing"): standing(max(orders, key=lambda each: each.provisional)),
    }


def _why_not(cells: Cells, fleet: Option) -> str:
    lacks = listed(each.label.lower() for each in (*fleet.missing, *fleet.unsaid))
    why = why_unranked(fleet) if fleet.gates_in("fail") else say("It does not state this: {0}.", lacks)
    name = (
        say("{0} ({1})", cells.name(fleet), cells.cost_text(fleet, "present_cost"))
        if fleet.priced
        else cells.name(fleet)
    )
    return say("{0}: {1}", name, why)


def _fleet(cells: Cells, fleet: Option, sharing: Sharing) -> Iterator[Block]:
    yield Heading(say("One fleet of {0}", cells.label(fleet)))
    checks = [check for gate in fleet.gates.values() for check in gate.findings if check.name == "fleet"]
    yield Paragraph(joined([*(check.reason for check in checks), *sharing.assumed], " "))
    alone = {
        each.workload: each
        for each in cells.result.options
        if (each.offer, each.site) == (fleet.offer, fleet.site)
    }
    shares = numbers.add_up(
        [part.present_cost.value for part in sharing.parts], fleet.figures["present_cost"].value
    )
    rows: list[Row] = [
        {
            say("Workload"): Text(part.workload, strong=True),
            say("Units"): numeral(part.units),
            say("Its share"): Number(cells.whole_money(share), cells.at(fleet, part.present_cost.node)),
            say("Cost per result"): Number(
                cells.money(part.cost_per_result.value),
                cells.at(fleet, part.cost_per_result.node),
                say("Per {0}", alone[part.workload].result_name),
            ),
            say("What it adds"): DASH if part.adds is None else Number(cells.whole_money(part.adds)),
            say("Bought alone"): cells.cost(alone[part.workload], "present_cost"),
        }
        for part, share in zip(sharing.parts, shares, strict=True)
    ]
    total: list[Cell] = [
        say("Total"),
        cells.count(fleet, "units"),
        cells.cost(fleet, "present_cost"),
        "",
        "",
        "",
    ]
    note = say(
        "Each bears its own repairs, and the rest by the hours that it keeps units busy. "
        "What it adds is the fleet's cost less that of the fleet without it."
    )
    yield Table.of(rows, note=note, total=total)
    for part in (part for part in sharing.parts if part.chance_late is not None):
        chance = numbers.percent(part.chance_late, 2)
        yield Paragraph.say(
            "In the busiest month, {0} misses its deadline in {1} of the draws.", part.workload, chance
        )
    known = {check for each in alone.values() for gate in each.gates.values() for check in gate.findings}
    own = (
        say("{0}: {1} {2}", name.label, check.reason, check.fix)
        for name, gate in fleet.gates.items()
        for check in gate.findings
        if check.state != "pass" and not any(check.reason.endswith(each.reason) for each in known)
    )
    yield from remarks(say("Open only for the fleet"), own)
    yield _day(cells, fleet, sharing)


def _day(cells: Cells, fleet: Option, sharing: Sharing) -> Chart:
    edges = [
        numbers.number(each, 3) for each in accumulate((span.hours for span in sharing.day), initial=0.0)
    ]
    working = fleet.figures["working_units"].value
    bars = [
        Bars(name, [span.units[name] for span in sharing.day], colour=part_colour(at))
        for at, name in enumerate(sharing.workloads)
    ]
    idle = [max(working - sum(span.units.values()), 0) for span in sharing.day]
    rest = say("Not running") if cells.offer_of(fleet).pays_as_it_goes else say("Paid for and idle")
    return Chart(
        say("A day on the fleet, in its busiest month"),
        x=Axis(
            say("Hours of the day") if sharing.by_clock else say("Hours, busiest first"),
            [f"{start}–{end}" for start, end in pairwise(edges)],
        ),
        y=Axis(say("Working units")),
        bars=[*bars, Bars(rest, idle, colour=GRID)],
        note=say("A job's bar is its mean over the month."),
    )


def ways_table(cells: Cells, outcomes: Sequence[Outcome]) -> Table:
    def cost(at: int, outcome: Outcome) -> Cell:
        notes = [say("cheapest")] * (at == outcome.winner) + [fails(outcome.failed[at])] * bool(
            outcome.failed[at]
        )
        if outcome.costs[at] is None:
            return Text(joined(notes) or numbers.MISSING, muted=True)
        if outcome.served[at] < 1:
            notes.append(say("serves only {0} of the demand", numbers.percent(outcome.served[at])))
        return Number(
            numbers.fixed(outcome.costs[at]), note=joined(notes, " · "), strong=at == outcome.winner
        )

    ways = cells.result.ways.found if cells.result.ways else ()
    rows: list[list[Cell]] = [
        [
            Text(capitalised(order_name(cells.result, way)), strong=True),
            Number(numbers.fixed(way.present_cost)),
            *(cost(at, each) for each in outcomes),
        ]
        for at, way in enumerate(ways)
        if not cells.in_print or at < _MOST_WAYS_IN_PRINT or any(at == each.winner for each in outcomes)
    ]
    columns = [say("Way"), say("Base case"), *(each.name for each in outcomes)]
    return Table(columns, rows, say("Present cost of all the work ({0})", cells.currency))
