"""The PDF's first page, and its table of every offer with the reason that it won or lost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reports.cells import Cells, describe, standing, why_unranked
from reports.document import Badge, Block, Callout, Cell, Facts, Number, Paragraph, Row, Section, Table, Text
from reports.lots import lots_table
from reports.sections import history, order, ranking
from reports.sections.scores import span, total_places
from reports.shortlist import LEADING, scores_of
from tco import numbers
from tco.findings.scores import LotScores, Score
from tco.recommendation import lot_scores, top_options, verdict
from tco.results import Option
from tco.split.ways import ordered
from tco.words import joined, say

SUMMARY = "summary"
_MOST_IN_FULL = 2
"""Workloads whose leading offers fit on the first page."""
_ALONE = say("Each offer is priced as if it carried its whole workload alone.")
_MOST_BARS = 10


def summary(cells: Cells, approvals: Sequence[tuple[str, Cell]] = ()) -> Section:
    return Section(SUMMARY, say("Summary"), _summary(cells, approvals))


def every_offer(cells: Cells) -> Section:
    return Section("ranking", say("Ranking"), _ranking(cells))


def _summary(cells: Cells, approvals: Sequence[tuple[str, Cell]]) -> Iterator[Block]:
    lots = list(cells.lots())
    if not lots:
        yield ranking.NOTHING
    elif opening := list(order.opening(cells)):
        yield from opening
        if mix := ordered(cells.case, cells.result):
            yield lots_table(mix.lots, cells.currency)
    elif len(lots) > _MOST_IN_FULL or any(len(options) > LEADING for _, options in lots):
        yield Table.of(_by_workload(cells), note=_ALONE)
    else:
        for workload, options in lots:
            yield cells.heading(workload)
            yield _answer(cells, options)
            yield _table(cells, options, in_brief=True)
    unsigned = [(say("Approvals"), say("None. This draft awards nothing."))]
    yield Facts([(say("Rules"), history.verdict(cells.case).text), *(approvals or unsigned)])


def _answer(cells: Cells, options: list[Option]) -> Callout:
    result, workload = cells.result, options[0].workload
    on_cost = ranking.recommendation(result.headlines[workload], cells.by_cost(options)[0])
    scored, top = lot_scores(result, workload), top_options(result, workload)
    if any(map(cells.awarded, options)):
        departs = (
            ""
            if any(map(cells.awarded, top))
            else say("It is not the top score. The award gives the reason.")
        )
        return Callout(verdict(result, workload), departs)
    if cells.issued:
        return Callout(verdict(result, workload), on_cost.text, "conditional")
    if scored is None or not scored.scored:
        return on_cost
    if len(top) != 1:
        return Callout(scored.headline, on_cost.text, "conditional")
    leader, reversals = top[0], [flag.message for flag in scored.flags if flag.kind == "reversal"]
    name, cost = cells.name(leader), cells.cost_text(leader, "cost_per_result")
    unsettled = "" if scored.settled else say("Missing answers could still change that.")
    return Callout(
        say("{0} from {1} has the top score, at {2} per {3}.", name, leader.vendor, cost, leader.result_name),
        joined([unsettled, *reversals, ranking.still_open(leader), on_cost.text], " "),
        "pass" if scored.settled and not reversals and not leader.provisional else "conditional",
    )


def _by_workload(cells: Cells) -> Iterator[Row]:
    for workload, options in cells.all_lots():
        for option in cells.chosen(options):
            cost = cells.cost_text(option, "cost_per_result")
            yield {
                say("Workload"): workload.id,
                say("Offer"): cells.offer(option, option.vendor, marked=False),
                say("Cost per result"): Number(cost, note=say("Per {0}", option.result_name)),
                say("Present cost"): cells.cost(option, "present_cost"),
                say("Standing"): _standing(cells, option),
                say("Outcome"): _outcome(cells, option),
            }


def _ranking(cells: Cells) -> Iterator[Block]:
    for workload, options in cells.all_lots():
        yield cells.heading(workload)
        yield Paragraph(cells.result.headlines[workload.id])
        yield _table(cells, options, in_brief=False)
        priced = [option for option in cells.by_cost(options) if option.priced]
        if len(priced) > 2:
            chart = ranking.chart(cells, priced[:_MOST_BARS])
            cut = say("The first {0} of {1} are drawn.", _MOST_BARS, len(priced))
            yield replace(chart, note=joined((cut, chart.note), " ")) if len(priced) > _MOST_BARS else chart
    yield ranking.BASIS


def _table(cells: Cells, options: list[Option], *, in_brief: bool) -> Table:
    """`options` are one workload's."""
    scores = scores_of(cells.result, options[0].workload)
    places = total_places(scores.values())
    rows = (
        {
            say("Rank by cost"): Text(str(option.rank or "–"), strong=True),
            say("Offer"): cells.offer(option, describe(option) if in_brief else option.vendor, marked=False),
            say("Units"): cells.count(option, "units") if in_brief else None,
            say("Cost per {0}", options[0].result_name): cells.cost(option, "cost_per_result", strong=True),
            say("Present cost"): cells.cost(option, "present_cost"),
            say("Score"): _score(scores[option.key], places) if scores else None,
            say("Standing"): _standing(cells, option) if in_brief else None,
            say("Outcome"): None if in_brief else _outcome(cells, option),
        }
        for option in cells.by_cost(options)
    )
    return Table.of(rows, note=_ALONE if sum(map(cells.awarded, options)) > 1 else "")


def _standing(cells: Cells, option: Option) -> Badge:
    """An award is no longer provisional: its conditions were accepted, and the summary counts them."""
    return Badge("pass", say("awarded")) if cells.awarded(option) else standing(option)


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
