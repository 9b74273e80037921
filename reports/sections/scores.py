"""The score order, how firm it is, and who scored what."""

from collections.abc import Iterable, Iterator

from reports.cells import Cells, numeral, side_by_side, standing
from reports.document import Block, Callout, Cell, Heading, Number, Paragraph, Section, Table, Text, remarks
from tco import numbers
from tco.case.criteria import AgreedScore, Criteria, Criterion, Evaluator
from tco.findings.scores import Earned, LotScores, Score, Scores
from tco.names import GateName
from tco.results import Option
from tco.scoring.wording import METHODS, cost_anchors, scale
from tco.words import joined, listed, long_date, say

_BASES = {
    "measured": "",
    "agreed": say("agreed"),
    "not_needed": say("not needed"),
    "unanswered": say("no answer"),
}
_RANGES = say("A range runs from no points to full points for what is unanswered. Places go by its low end.")
_Pair = tuple[Option, Score]


def build(cells: Cells) -> Section | None:
    scores = cells.result.scores
    if scores is None or cells.case.criteria is None:
        return None
    return Section("scores", say("Scores"), _blocks(cells, cells.case.criteria, scores))


def verdict(lot: LotScores) -> Callout:
    reversals = joined((flag.message for flag in lot.flags if flag.kind == "reversal"), " ")
    return Callout(lot.headline, reversals, None if lot.settled and not reversals else "conditional")


def weight(criteria: Criteria, item: Criterion) -> Number:
    """With the weights that single workloads give it."""
    own = (
        say("{0}: {1}", lot.workload, numbers.number(lot.weights[item.id], 6))
        for lot in criteria.lots
        if item.id in lot.weights
    )
    return Number(numbers.number(item.weight), note=joined(own))


def rules(criteria: Criteria) -> Iterator[Block]:
    yield Paragraph(METHODS[criteria.price_method])
    yield Table.of(
        {
            say("Criterion"): Text(item.name, strong=True),
            say("Weight"): weight(criteria, item),
            say("Scored from"): Text(scale(item), item.guide or ""),
            say("Least points"): Number("–") if item.minimum is None else numeral(item.minimum),
        }
        for item in criteria.items
    )
    if strict := listed(GateName(name).label.lower() for name in criteria.must_pass):
        yield Paragraph.say("A conditional pass is not enough at these gates: {0}.", strict)


def _blocks(cells: Cells, criteria: Criteria, scores: Scores) -> Iterator[Block]:
    for workload, _ in cells.lots():
        lot, options = scores.lots[workload.id], cells.result.of_workload(workload.id)
        yield cells.heading(workload)
        yield verdict(lot)
        if not lot.scored:
            continue
        pairs = list(zip(options, lot.scores, strict=True))
        field = sorted((pair for pair in pairs if pair[1].place), key=lambda pair: pair[1].place or 0)
        if field:
            shown = [pair for pair in field if cells.shows(pair[0])]
            anchors = cost_anchors(criteria, workload.id, cells.currency)
            # The PDF's ranking has every score.
            yield Paragraph(anchors + " " + _RANGES) if cells.in_print else _order(cells, field, anchors)
            yield from (_points(cells, criteria, lot, list(group)) for group in side_by_side(shown))
        if not cells.in_print:  # The PDF's ranking gives these reasons.
            out = (
                say("{0}: {1}", cells.name(one), score.ruled_out) for one, score in pairs if score.ruled_out
            )
            yield from remarks(say("Not scored"), out)
        yield from _firmness(criteria, lot, [cells.name(option) for option in options])
        yield from remarks(
            say("Worth a second look"), (one.message for one in lot.flags if one.kind != "reversal")
        )
    yield Heading(say("The criteria"))
    yield from rules(criteria)
    yield from _panel(cells, {item.id: item for item in criteria.items}, scores)


def span(low: float | None, high: float | None, places: int = 1) -> str:
    ends = numbers.fixed(low, places), numbers.fixed(high, places)
    return ends[0] if low == high else say("{0} to {1}", ends[0], ends[1])


def total_places(scores: Iterable[Score]) -> int:
    """Enough decimals that totals which differ never look tied."""
    totals = {score.low for score in scores}
    return next((n for n in range(1, 9) if len({numbers.fixed(t, n) for t in totals}) == len(totals)), 9)


def _order(cells: Cells, field: list[_Pair], anchors: str) -> Table:
    places = total_places(score for _, score in field)
    rows = (
        {
            say("Place"): Text(str(score.place), strong=True),
            say("Offer"): cells.offer(option, option.vendor),
            say("Score"): Number(span(score.low, score.high, places), strong=True),
            say("Cost per {0}", field[0][0].result_name): cells.cost(option, "cost_per_result"),
            say("Rank by cost"): Number(str(option.rank)),
            say("Standing"): standing(option),
        }
        for option, score in field
    )
    ranged = any(score.low != score.high for _, score in field)
    return Table.of(rows, note=anchors + " " + _RANGES if ranged else anchors)


def _points(cells: Cells, criteria: Criteria, lot: LotScores, group: list[_Pair]) -> Table:
    def cell(option: Option, earned: Earned) -> Cell:
        source = None if earned.node is None else cells.at(option, earned.node)
        note = _BASES[earned.basis] or (say("partly answered") if earned.open else "")
        return Number(span(earned.low, earned.high), source, note)

    rows: list[list[Cell]] = [
        [item.name, numeral(lot.weights[item.id]), *(cell(o, s.points[item.id]) for o, s in group)]
        for item in criteria.items
    ]
    return Table(
        [say("Criterion"), say("Weight"), *(cells.name(option) for option, _ in group)],
        rows,
        caption=say("Points out of 100, by criterion"),
        total=[say("Weighted total"), Number("100"), *(Number(span(s.low, s.high)) for _, s in group)],
    )


def _firmness(criteria: Criteria, lot: LotScores, names: list[str]) -> Iterator[Block]:
    if lot.removals:
        yield Heading(say("Without each losing bidder"), minor=True)
        wins, reorders = say("The winner changes"), say("Only lower places change")
        if rows := [
            [one.without, listed(names[at] for at in one.winners), wins if one.changes_winner else reorders]
            for one in lot.removals
            if one.changes_order
        ]:
            columns = [say("Without"), say("Top score"), say("Effect")]
            yield Table(columns, rows, note=say("No other removal changes the order."))
        else:
            yield Paragraph.say("Each losing bidder was removed in turn, and the order of the others held.")
    if not lot.weight_ranges:
        return

    def beyond(rival: int | None) -> Cell:
        return Text(say("No change"), muted=True) if rival is None else names[rival]

    labels = {item.id: item.name for item in criteria.items}
    yield Heading(say("How far each weight can move"), minor=True)
    ranges = (
        {
            say("Criterion"): labels[held.criterion],
            say("Weight"): numeral(lot.weights[held.criterion]),
            say("The leader holds at"): Number(span(held.low, held.high)),
            say("Leader below that"): beyond(held.winner_below),
            say("Leader above that"): beyond(held.winner_above),
        }
        for held in lot.weight_ranges
    )
    note = say("One weight moves and the others keep their proportions. Only points earned so far count.")
    yield Table.of(ranges, note=note)


def _panel(cells: Cells, items: dict[str, Criterion], scores: Scores) -> Iterator[Block]:
    panel = cells.case.panel
    if panel.evaluators or panel.agreed:
        yield Heading(say("The evaluators"))
    if panel.evaluators:
        rows: list[list[Cell]] = [
            [one.name, say("Hidden") if one.price_blind else say("Visible"), _declaration(one)]
            for one in panel.evaluators
        ]
        yield Table([say("Evaluator"), say("Prices"), say("Conflicts of interest")], rows)
    for offer in filter(cells.shows_offer, dict.fromkeys(score.offer for score in panel.agreed)):
        own = (score for score in panel.agreed if score.offer == offer)
        yield Table(
            [say("Criterion"), say("Scored by"), say("Points"), say("Reason")],
            [row for score in own for row in _agreed(score, items[score.criterion].name, scores)],
            caption=say("Agreed and original scores of {0}", offer),
            widths_percent=(18, 24, 10, 48),
        )


def _declaration(evaluator: Evaluator) -> Cell:
    if evaluator.conflicts:
        return Text(say("Stood aside from {0}", listed(evaluator.conflicts)), evaluator.statement or "")
    day = evaluator.declared
    return say("Declared none on {0}", long_date(day)) if day else say("Not declared")


def _agreed(score: AgreedScore, name: str, scores: Scores) -> Iterator[list[Cell]]:
    own = (one for lot in scores.lots.values() for one in lot.scores if one.offer == score.offer)
    used = (one.points[score.criterion] for one in own)
    overruled = any((earned.low, earned.high) != (score.points, score.points) for earned in used)
    yield [
        Text(name, strong=True),
        Text(say("Agreed"), say("Recorded by {0}", score.by), strong=True),
        Number(numbers.number(score.points), strong=True),
        Text(score.reason, say("It counts only as far as the measurements allow.") if overruled else ""),
    ]
    for mark in score.originals:
        yield ["", mark.by, numeral(mark.points), mark.reason]
