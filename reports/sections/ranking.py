"""The recommendation, and each workload's ranking."""

from collections.abc import Iterator, Sequence

from reports.cells import Cells, describe, grade_mark, section, standing, why_unranked
from reports.charts.chart import Axis, Bars, Chart
from reports.decision.blocks import decision
from reports.document import Block, Callout, Cell, Heading, Number, Paragraph, Row, Table, Text, remarks
from reports.sections.scores import verdict
from tco import numbers
from tco.checks import State
from tco.recommendation import lot_scores
from tco.recommendation import verdict as recommendation_verdict
from tco.results import Option
from tco.split.ways import ordered
from tco.words import joined, listed, say

NOTHING = Callout(
    say("There is nothing to rank yet."), say("Add a workload and an offer, and evaluate."), "unknown"
)
BASIS = Paragraph.say(
    "Each figure is the cost at your own demand, so capacity that nobody uses is still paid for. Costs and "
    "results are both discounted.",
    small=True,
)


@section("ranking", say("Recommendation"), when=bool, in_scorecard=False)
def build(cells: Cells) -> Iterator[Block]:
    """The PDF has `reports.overview` in its place."""
    if not cells.result.options:
        yield NOTHING
    elif ordered(cells.case, cells.result) or len(cells.case.workloads) > 1:
        yield from decision(cells)
    lots = [(workload, cells.by_cost(options)) for workload, options in cells.lots()]
    # Every workload's answer comes before any detail.
    for workload, options in lots:
        yield cells.heading(workload)
        if decided := recommendation_verdict(cells.result, workload.id):
            yield Callout(decided)
        yield recommendation(cells.result.headlines[workload.id], options[0])
        if scored := lot_scores(cells.result, workload.id):
            yield verdict(scored)
    for workload, options in lots:
        if len(lots) > 1:
            yield Heading(say("Ranking for {0}", workload.id))
        yield Table.of(_row(cells, option, options[0]) for option in options)
        yield from unranked(cells, options)
        if priced := [option for option in options if option.priced]:
            yield chart(cells, priced)
    yield BASIS
    yield Paragraph.say("Evidence is the weakest grade of a figure's inputs.", small=True)


def unranked(cells: Cells, options: Sequence[Option]) -> list[Block]:
    out = (say("{0}: {1}", cells.name(each), why_unranked(each)) for each in options if each.rank is None)
    return remarks(say("Not ranked"), out)


def contenders(cells: Cells, options: Sequence[Option]) -> Iterator[Block]:
    """Opens a workload's figures with which of them is recommended, and which cannot win."""
    if decided := recommendation_verdict(cells.result, options[0].workload):
        yield Paragraph(decided)
    yield from unranked(cells, options)


def recommendation(headline: str, leader: Option) -> Callout:
    if leader.rank is None:
        return Callout(headline, state="fail" if leader.gates_in("fail") else "unknown")
    return Callout(headline, still_open(leader), "conditional" if leader.provisional else "pass")


def still_open(leader: Option) -> str:
    consequences: dict[State, str] = {
        "unknown": say("Still unknown, which blocks an award"),
        "conditional": say("Conditional, which an approver must accept"),
    }
    detail = [
        say("{0}: {1}.", consequence, listed([name.label.lower() for name in names]))
        for state, consequence in consequences.items()
        if (names := leader.gates_in(state))
    ]
    return joined(detail, " ")


def _row(cells: Cells, option: Option, leader: Option) -> Row:
    headline = option.figures.get("cost_per_result")
    return {
        say("Rank"): Text(str(option.rank or "–"), strong=True),
        say("Offer"): cells.offer(option, describe(option), marked=False),
        say("Units"): cells.count(option, "units"),
        say("Cost per {0}", leader.result_name): cells.cost(option, "cost_per_result", strong=True),
        say("Over the leader"): _over(option, leader),
        say("Present cost"): cells.cost(option, "present_cost"),
        say("Evidence"): grade_mark(headline.grade if headline else None),
        say("Standing"): standing(option),
    }


def _over(option: Option, leader: Option) -> Cell:
    cost, best = option.value("cost_per_result"), leader.value("cost_per_result")
    if option is leader or option.rank is None or cost is None or best is None or best <= 0:
        return Number("–")
    return Number(say("+{0}", numbers.percent(cost / best - 1)) if cost > best else say("tied"))


def chart(cells: Cells, options: list[Option]) -> Chart:
    title = say("Cost per {0}", options[0].result_name)
    names, complete = list(map(cells.label, options)), all(option.complete for option in options)
    costs = [option.value("cost_per_result") for option in options]
    return Chart(
        title,
        x=Axis(say("{0} ({1})", title, cells.currency), format=cells.money),
        y=Axis(say("Offer"), names),
        bars=[Bars(title, costs, colour=[cells.colour(option) for option in options])],
        end_labels=[cells.cost_text(option, "cost_per_result") for option in options],
        note="" if complete else say("An incomplete offer costs at least its bar."),
    )
