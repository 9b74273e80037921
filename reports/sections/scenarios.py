"""Named changes side by side, and who wins at other latency limits and demands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reports.cells import NO_FIGURE, Cells, fails, side_by_side
from reports.document import Block, Cell, Number, Section, Table, Text
from tco import numbers
from tco.findings.analysis import Findings, Outcome, WinnerMap
from tco.recommendation import recommended_first
from tco.results import Option
from tco.runs import METRICS
from tco.words import joined, say


def build(cells: Cells) -> Section | None:
    findings = cells.result.analysis
    if findings is None or not any(lot.scenarios for lot in findings.lots.values()):
        return None
    return Section("scenarios", say("Scenarios"), _blocks(cells, findings))


def _blocks(cells: Cells, findings: Findings) -> Iterator[Block]:
    for workload, _ in cells.lots():
        lot, options = findings.lots[workload.id], cells.result.of_workload(workload.id)
        if lot.scenarios:
            yield cells.heading(workload)
        tables = [outcomes_table(cells, options, group) for group in side_by_side(lot.scenarios)]
        yield from (table if table is tables[-1] else replace(table, note="") for table in tables)
        if lot.winners:
            yield _winners(cells, options, lot.winners)


def outcomes_table(cells: Cells, options: list[Option], outcomes: Sequence[Outcome]) -> Table:
    """`options` are one workload's, in the result's order."""
    positions = {id(option): at for at, option in enumerate(options)}
    best_first = [(positions[id(o)], o) for o in recommended_first(cells.result, options[0].workload)]
    return Table(
        [say("Offer"), say("Base case"), *(outcome.name for outcome in outcomes)],
        [
            [
                cells.offer(option, cells.favour(option)),
                cells.cost(option, "cost_per_result", strong=cells.recommended(option)),
                *(_cost(cells, option, at, outcome) for outcome in outcomes),
            ]
            for at, option in best_first
            if cells.shows(option) or any(at in (each.winner, each.recommended) for each in outcomes)
        ],
        caption=say("Cost per {0}", options[0].result_name),
        note=say(
            "Each order stands as it was sized, unless the scenario is known before ordering. One "
            "that leaves demand unserved cannot win. A late order with no bridge price fails its "
            "delivery gate."
        ),
    )


def _cost(cells: Cells, option: Option, at: int, outcome: Outcome) -> Cell:
    if outcome.costs[at] is None:
        failed = outcome.failed[at] if outcome.failed else ()
        return Text(fails(failed), muted=True) if failed else NO_FIGURE
    text = numbers.money(outcome.costs[at], cells.currency, at_least=not option.complete)
    return Number(text, note=joined(_remarks(outcome, at), " · "), strong=at == outcome.recommended)


def _remarks(outcome: Outcome, at: int) -> list[str]:
    found = [say("top score")] * (at == outcome.top_score) + [say("cheapest")] * (at == outcome.winner)
    if outcome.served and outcome.served[at] < 1:
        found.append(say("serves only {0} of the demand", numbers.percent(outcome.served[at])))
    if outcome.failed and outcome.failed[at]:
        found.append(fails(outcome.failed[at]))
    return found or [say("not ranked")] * (not outcome.ranked[at])


def _winners(cells: Cells, options: list[Option], winners: WinnerMap) -> Table:
    def winner(outcome: Outcome) -> Cell:
        if outcome.winner is None:
            return Text(say("none"), muted=True)
        cost = cells.money(outcome.costs[outcome.winner])
        return cells.offer(options[outcome.winner], cost, marked=False)

    return Table(
        [say("Limit"), *(say("Demand × {0}", numbers.number(each, 6)) for each in winners.demand_factors)],
        [
            [say("{0} ms", numbers.number(limit_ms)), *map(winner, row)]
            for limit_ms, row in zip(winners.limits_ms, winners.outcomes, strict=True)
        ],
        caption=say("The winner at other demands and other limits on {0}", METRICS[winners.metric]),
        note=say("The winner is the cheapest offer that fails no gate. Each cell is evaluated afresh.")
        if winners.afresh
        else say("Fleets are sized again for each demand. Gates stand as they were found at today's demand."),
    )
