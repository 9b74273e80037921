"""The PDF's first pages, and its table of every offer with the reason that it won or lost."""

from collections.abc import Iterator, Sequence

from reports.cells import Cells, describe, why_unranked
from reports.decision.blocks import decision
from reports.document import Block, Cell, Facts, Heading, Number, Paragraph, Section, Table, Text
from reports.sections import history, ranking
from reports.sections.scores import span, total_places
from reports.shortlist import scores_of
from tco import numbers
from tco.findings.scores import LotScores, Score
from tco.recommendation import lot_scores, top_options
from tco.results import Option
from tco.words import say

SUMMARY = "summary"
_ALONE = say("Each offer is priced as if it carried its whole workload alone.")


def summary(cells: Cells, approvals: Sequence[tuple[str, Cell]] = ()) -> Section:
    return Section(SUMMARY, say("The decision"), _summary(cells, approvals))


def every_offer(cells: Cells) -> Section:
    return Section("ranking", say("Ranking"), _ranking(cells))


def _summary(cells: Cells, approvals: Sequence[tuple[str, Cell]]) -> Iterator[Block]:
    yield from decision(cells) if cells.result.options else [ranking.NOTHING]
    yield Heading(say("Who signed"), minor=True)
    unsigned = [(say("Approvals"), say("None. This draft awards nothing."))]
    yield Facts([(say("Rules"), history.verdict(cells.case).text), *(approvals or unsigned)])


def _ranking(cells: Cells) -> Iterator[Block]:
    for workload, options in cells.all_lots():
        yield cells.heading(workload)
        yield Paragraph(cells.result.headlines[workload.id])
        yield _table(cells, options)
    yield ranking.BASIS


def _table(cells: Cells, options: list[Option]) -> Table:
    """`options` are one workload's."""
    scores = scores_of(cells.result, options[0].workload)
    places = total_places(scores.values())
    rows = (
        {
            say("Rank by cost"): Text(str(option.rank or "–"), strong=True),
            say("Offer"): cells.offer(option, describe(option), marked=False),
            say("Units"): cells.count(option, "units"),
            say("Cost per {0}", options[0].result_name): cells.cost(option, "cost_per_result", strong=True),
            say("Present cost"): cells.cost(option, "present_cost"),
            say("Score"): _score(scores[option.key], places) if scores else None,
            say("Outcome"): _outcome(cells, option),
        }
        for option in cells.by_cost(options)
    )
    return Table.of(rows, note=_ALONE if sum(map(cells.awarded, options)) > 1 else "")


def _score(score: Score, places: int) -> Cell:
    return Number("–" if score.place is None else span(score.low, score.high, places))


def _outcome(cells: Cells, option: Option) -> Cell:
    """Why it won or lost."""
    if cells.awarded(option):
        return Text(say("Awarded."), strong=True)
    if option.rank is None:
        return why_unranked(option)
    result, workload = cells.result, option.workload
    lot, top, scores = (
        lot_scores(result, workload),
        top_options(result, workload),
        scores_of(result, workload),
    )
    if cells.recommended(option) and not any(option is each for each in top):
        return Text(say("Recommended, with the other work."), strong=True)
    if any(option is each for each in top):
        if cells.issued:
            return Text(say("It leads, but was not awarded."), strong=True)
        return Text(say("Top score.") if scores else say("Cheapest."), strong=True)
    if lot and scores:
        own = scores[option.key]
        return own.ruled_out or _behind(cells, lot, own, scores[top[0].key])
    cost, best = option.value("cost_per_result"), top[0].value("cost_per_result")
    if cost is None or best is None or best <= 0:
        return say("Another option is cheaper per result.")
    return say("Costs {0} more per result than {1}.", numbers.percent(cost / best - 1), cells.name(top[0]))


def _behind(cells: Cells, lot: LotScores, own: Score, best: Score) -> str:
    assert cells.case.criteria is not None
    weakest = max(
        cells.case.criteria.items,
        key=lambda item: lot.weights[item.id] * (best.points[item.id].low - own.points[item.id].low),
    )
    behind = (best.low or 0) - (own.low or 0)
    gap = numbers.number(behind, 3 if behind >= 10 else 2)  # To a tenth, as the scores are, but never 0.
    if own.points[weakest.id].open:
        return say("{0} points behind. Largest gap, with answers missing: {1}.", gap, weakest.name)
    return say("{0} points behind. Largest gap: {1}.", gap, weakest.name)
