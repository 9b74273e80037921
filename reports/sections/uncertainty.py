"""How sure the ranking is, and what to find out next."""

from collections.abc import Iterator

from reports.cells import Cells, grade_mark, section, share_cell
from reports.charts.chart import Axis, Bars, Chart, Mark, Reference
from reports.document import Block, Callout, Heading, Number, Paragraph, Row, Table, Text
from reports.sections.commitment import market_blocks
from tco import numbers
from tco.findings.analysis import Lot, Question, Spread
from tco.headline import how_sure, open_doubts
from tco.results import Option
from tco.words import say

Simulated = list[tuple[Option, Spread]]


@section("uncertainty", say("Uncertainty"), lambda option: option.spread)
def build(cells: Cells) -> Iterator[Block]:
    findings = cells.result.analysis
    assert findings is not None
    for workload, simulated in cells.lots_with(lambda option: option.spread):
        lot, in_order = findings.lots[workload.id], cells.result.of_workload(workload.id)
        yield cells.heading(workload)
        if sure := how_sure(lot, in_order, cells.currency):
            lead = say("{0} is cheapest in the base case.", cells.name(cells.by_cost(in_order)[0]))
            in_doubt = lot.too_close or open_doubts(in_order, cells.currency)
            yield Callout(lead, sure, "conditional" if in_doubt else "pass")
        note = say(
            "From {0} draws with seed {1}. One draw in ten is under P10, and one over P90. Regret is "
            "what a result costs on average above each draw's cheapest option.",
            numbers.exact(lot.draws),
            lot.seed,
        )
        yield Table.of((_row(cells, *each) for each in simulated), note=note)
        if bounded := [pair for pair in simulated if pair[1].p90 is not None]:
            yield _ranges(cells, bounded)
        yield from market_blocks(cells, lot, in_order)
        if lot.rival is not None:
            yield from _next_steps(cells, lot, in_order)
        swung = [(option, spread) for option, spread in simulated if cells.in_full(option)][:2]
        yield from (_tornado(cells, option, spread) for option, spread in swung if spread.swings)
    yield Paragraph.say(
        "Each order is held as placed. Demand that it cannot carry is bought at the bridge price, or else "
        "goes unserved. An input with no range of its own takes one from its grade.",
        small=True,
    )


def _row(cells: Cells, option: Option, spread: Spread) -> Row:
    def amount(value: float | None) -> Number:
        text = numbers.money(value, cells.currency, at_least=not option.complete)
        return Number(say("unbounded") if value is None else text)

    empty, chance = spread.draws_serving_nothing, numbers.percent(spread.chance_cheapest)
    late = spread.chance_late
    note = say("Draws that serve nothing: {0}", numbers.exact(empty)) if empty else ""
    return {
        say("Offer"): cells.offer(option, note),
        say("Base case"): cells.cost(option, "cost_per_result", strong=True),
        "P10": amount(spread.p10),
        "P50": amount(spread.p50),
        "P90": amount(spread.p90),
        say("Chance of being cheapest"): Number(chance if option.rank else say("not ranked")),
        say("Expected regret"): amount(spread.expected_regret) if option.rank else Number("–"),
        **({} if late is None else {say("Chance of missing the deadline"): share_cell(late, 2)}),
    }


def _cost_axis(cells: Cells, option: Option) -> Axis:
    label = say("Cost per {0} ({1})", option.result_name, cells.currency)
    return Axis(label, zero=False, format=cells.money)


def _ranges(cells: Cells, simulated: Simulated) -> Chart:
    starts = [spread.p10 or 0 for _, spread in simulated]
    lengths = [(spread.p90 or 0) - start for (_, spread), start in zip(simulated, starts, strict=True)]
    return Chart(
        say("Likely range of each cost"),
        x=_cost_axis(cells, simulated[0][0]),
        y=Axis(say("Offer"), [cells.label(option) for option, _ in simulated]),
        bars=[Bars(say("P10 to P90"), lengths, starts, [cells.colour(option) for option, _ in simulated])],
        marks=[
            Mark(say("Base case"), (option.cost_per_result, row)) for row, (option, _) in enumerate(simulated)
        ],
    )


def _tornado(cells: Cells, option: Option, spread: Spread) -> Chart:
    base = option.cost_per_result
    ends = {
        say("Input at its low end"): [swing.cost_at_low for swing in spread.swings],
        say("Input at its high end"): [swing.cost_at_high for swing in spread.swings],
    }
    return Chart(
        say("What moves the cost of {0} most", cells.label(option)),
        x=_cost_axis(cells, option),
        y=Axis(say("Input"), [swing.label for swing in spread.swings]),
        bars=[
            Bars(name, [None if cost is None else cost - base for cost in costs], [base] * len(costs))
            for name, costs in ends.items()
        ],
        references=[Reference(base, say("Base case"))],
        stacked=False,
    )


def _next_steps(cells: Cells, lot: Lot, options: list[Option]) -> Iterator[Block]:
    yield Heading(say("What to find out next"), minor=True)
    if not lot.questions:
        yield Paragraph.say("No single input changes the winner anywhere in its range.")
        return
    rows = (_question(cells, question, options[question.winner]) for question in lot.questions)
    yield Table.of(rows, note=say("The chance is that of this input changing the winner by itself."))


def _question(cells: Cells, question: Question, winner: Option) -> Row:
    now, turn = (
        numbers.quantity(value, question.unit, cells.currency, 3)
        for value in (question.value, float(f"{question.turning_point:.3g}"))
    )
    falls = question.turning_point < question.value
    wins = say("{0} wins if it is under about {1}.") if falls else say("{0} wins if it is over about {1}.")
    return {
        say("Find out"): Text(question.label, question.owner),
        say("Taken as"): Number(now),
        say("Evidence"): grade_mark(question.grade),
        say("What would change"): wins.format(cells.name(winner), turn),
        say("Chance"): share_cell(question.chance, 2),
    }
