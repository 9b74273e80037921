"""When a commitment stops paying, and how much to commit. Both are part of the section on uncertainty."""

from collections.abc import Iterator, Sequence

from reports.cells import Cells
from reports.charts.chart import Axis, Chart, Line, Mark
from reports.document import Block, Callout, Heading, Number, Paragraph, Row, Table
from tco import numbers
from tco.case.finance import STEEPEST_FALL, STEEPEST_RISE
from tco.findings.analysis import BreakEven, Commitment, CommitmentCurve, Lot
from tco.operations import cheaper
from tco.results import Option
from tco.words import say


def market_blocks(cells: Cells, lot: Lot, options: list[Option]) -> Iterator[Block]:
    yield break_even_table(
        cells, [each for each in lot.break_evens if cells.shows(options[each.option])], options
    )
    for commitment in lot.commitments:
        yield from how_much(cells, commitment, options)


def break_even_table(cells: Cells, found: Sequence[BreakEven], options: Sequence[Option]) -> Table:
    return Table.of(
        (_break_even(cells, each, options) for each in found), say("When a commitment stops paying")
    )


def _break_even(cells: Cells, found: BreakEven, options: Sequence[Option]) -> Row:
    return {
        say("Offer"): cells.offer(options[found.option]),
        say("Against"): cells.offer(options[found.rival], marked=False),
        say("Market prices"): _verdict(found),
    }


def _verdict(found: BreakEven) -> str:
    if (change := found.price_change) is None:
        if found.pays:
            return say("It pays even if they fall {0} a year.", numbers.percent(-STEEPEST_FALL))
        return say("It does not pay even if they rise {0} a year.", numbers.percent(STEEPEST_RISE))
    if change < 0:
        return say("It stops paying if they fall more than {0} a year.", numbers.percent(-change, 3))
    return say("It pays only if they rise more than {0} a year.", numbers.percent(change, 3))


def how_much(cells: Cells, found: Commitment, options: Sequence[Option]) -> Iterator[Block]:
    first, free = options[found.curves[0].reserved], say("All on demand")
    names = [_plan(cells, curve, options) for curve in found.curves]
    cost_label, base_label = say("Expected present cost"), say("Reserved base")
    yield Heading(say("How much to commit: {0}, {1}", first.vendor, first.system), minor=True)
    if found.best_curve is None:
        yield Paragraph.say("Reserve nothing: on demand has the lowest expected cost.")
    else:
        yield Paragraph.say(
            "Reserve {0} ({1}), and buy the rest on demand. To rank this plan, enter it as an offer with "
            "that reserved base.",
            numbers.counted(found.best_units, "unit"),
            names[found.best_curve],
        )
        cost, lead = found.curves[found.best_curve].cost_per_result, _to_beat(cells, options)
        if cost is not None and lead is not None and cheaper(cost, lead):
            detail = say("{0} per {1}, against {2}.", cells.money(cost), first.result_name, cells.money(lead))
            yield Callout(say("This plan would cost less than any offer."), detail, "conditional")
    plans = [(name, *curve.lowest) for name, curve in zip(names, found.curves, strict=True)]
    marks = [Mark(say("Lowest"), (found.best_units, found.expected_cost))]
    lines = [
        Line(name, list(zip(curve.units, curve.expected_costs, strict=True)), markers=len(curve.units) == 1)
        for name, curve in zip(names, found.curves, strict=True)
    ]
    if found.on_demand_cost is not None:
        plans.append((free, 0, found.on_demand_cost))
        widest = max(curve.units[-1] for curve in found.curves)
        lines.append(Line(free, [(0, found.on_demand_cost), (widest, found.on_demand_cost)], markers=False))
    yield Table.of(
        {say("Term"): name, base_label: Number(numbers.exact(units)), cost_label: Number(cells.money(cost))}
        for name, units, cost in sorted(plans, key=lambda plan: plan[2])
    )
    yield Chart(
        say("Expected cost by reserved base"),
        x=Axis(say("{0} ({1})", base_label, say("units"))),
        y=Axis(say("{0} ({1})", cost_label, cells.currency), zero=False, format=cells.money),
        lines=lines,
        marks=marks,
        note=say("The mean over the ranges of demand and market prices."),
    )


def _to_beat(cells: Cells, options: Sequence[Option]) -> float | None:
    """A fleet's rivals include the mixes of offers."""
    ways = cells.result.ways.found if cells.result.ways and options[0].sharing else ()
    costs = [each.cost_per_result for each in options if each.rank]
    return min([*costs, *(way.present_cost for way in ways if way.present_cost is not None)], default=None)


def _plan(cells: Cells, curve: CommitmentCurve, options: Sequence[Option]) -> str:
    offer, term = options[curve.reserved].offer, numbers.counted(curve.term_months, "month")
    if curve.term_months >= cells.case.rfp.months:
        return say("{0} for {1}", offer, term)
    return (say("{0} for {1}, renewed") if curve.renewed else say("{0} for {1}, then on demand")).format(
        offer, term
    )
