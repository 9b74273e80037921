"""What each losing offer would need to tie the recommended one."""

from collections.abc import Iterator

from reports.cells import Cells, grouped, having, share_cell
from reports.document import Block, Callout, Cell, Heading, Number, Row, Section, Table, Text
from reports.shortlist import LEADING, scores_of
from tco import numbers
from tco.analysis.targets import MOST_SPEEDUP, PERCENT_DIGITS, PRICE_DIGITS
from tco.findings.analysis import Target
from tco.names import CostCategory
from tco.recommendation import on_one_fleet
from tco.results import Option
from tco.words import long_date, say

Aim = tuple[Option, Target]
_NONE = Text(say("none would"), muted=True)


def build(cells: Cells) -> Section | None:
    if not any(option.target for option in cells.result.traced):
        return None
    bargaining = cells.result.award is None
    return Section("targets", say("Price to beat"), _blocks(cells), in_scorecard=bargaining)


def _blocks(cells: Cells) -> Iterator[Block]:
    why = say("A tie price tells a vendor what the leader's bid comes to.")
    yield Callout(say("For your eyes only."), why, "conditional")
    fleets = having(cells.by_cost(cells.result.fleets), lambda fleet: fleet.target)
    if fleets:
        yield Heading(say("All the work"))
        yield _table(cells, fleets[:LEADING] if cells.in_print else fleets)
    for workload, options in cells.lots():
        aimed = having(sorted(options, key=cells.recommended), lambda option: option.target)
        if workload.id in on_one_fleet(cells.result):  # To tie one lot of it would win nothing.
            aimed = [(option, target) for option, target in aimed if target.to_total]
        by_rival = grouped((target.rival, (option, target)) for option, target in aimed)
        if by_rival:
            yield cells.heading(workload)
        yield from (_table(cells, aims) for aims in by_rival.values())


def _table(cells: Cells, aims: list[Aim]) -> Table:
    """They all have one rival."""
    option, target = aims[0]
    field = cells.result.of_workload(option.workload)
    rival = cells.by_cost(field)[0] if target.rival is None else field[target.rival]
    name, lead = cells.name(rival), cells.cost_text(rival, "cost_per_result")
    if target.to_total:
        caption = say("To tie the recommendation")
    elif target.rival is not None and cells.recommended(option):
        caption = say("For the recommended offer to be the cheapest too, at {0}", lead)
    elif target.rival is not None and scores_of(cells.result, option.workload):
        caption = say("To score as much as {0}", name)
    else:
        caption = say("To tie {0} at {1}", name, lead)
    note = say(
        "Each change is enough by itself. Speeds up to {0} times are tried. Each is rounded "
        "towards winning, so it ties or wins as it is shown.",
        MOST_SPEEDUP,
    )
    return Table.of((_row(cells, *aim) for aim in aims), caption, note)


def _row(cells: Cells, option: Option, target: Target) -> Row:
    late, undated = CostCategory.BRIDGE in option.categories, not option.has("slack_days")

    def price(amount: float | None, note: str = "") -> Cell:
        text = numbers.quantity(amount, target.price_unit, cells.currency, PRICE_DIGITS)
        return _NONE if amount is None else Number(text, note=note)

    in_time = Text(say("gives no date") if undated else say("is on time"), muted=True)
    discount, speedup = target.discount, target.speedup
    return {
        say("Offer"): cells.offer(option, target.line or ""),
        say("Its largest price"): price(target.price_now),
        say("Would tie at"): price(target.price),
        say("Or all prices cut by"): _NONE if discount is None else share_cell(discount, PERCENT_DIGITS),
        say("Or faster by"): None
        if option.sharing
        else _NONE
        if speedup is None
        else share_cell(speedup - 1, PERCENT_DIGITS),
        say("Or delivered by"): long_date(target.delivery) if target.delivery else _NONE if late else in_time,
    }
