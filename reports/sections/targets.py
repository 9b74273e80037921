"""What each losing offer would need to tie the recommended one."""

from collections.abc import Iterator

from reports import numbers
from reports.cells import Cells
from reports.document import Block, Callout, Cell, Number, Section, Table, Text
from reports.shortlist import Shortlist, scores_of
from tco.analysis.findings import Target
from tco.analysis.targets import MOST_SPEEDUP, PERCENT_DIGITS, PRICE_DIGITS
from tco.case import Case
from tco.recommendation import Awarded
from tco.results import Option, Result

_NONE = Text("none would", muted=True)


def build(case: Case, result: Result, shortlist: Shortlist | None = None) -> Section | None:
    if not any(Target.__name__ in option.details for option in result.options):
        return None
    bargaining = result.detail(Awarded) is None
    return Section(
        "targets", "Price to beat", _blocks(Cells(case, result, shortlist)), in_scorecard=bargaining
    )


def _blocks(cells: Cells) -> Iterator[Block]:
    yield Callout(
        "For your eyes only.", "A tie price tells a vendor what the leader's bid comes to.", "conditional"
    )
    for workload, options in cells.lots():
        if aims := [(option, found) for option in options if (found := option.detail(Target))]:
            at, rows = aims[0][1].rival, [_row(cells, option, found) for option, found in aims]
            result = cells.result
            rival = result.ranking(workload.id)[0] if at is None else result.of_workload(workload.id)[at]
            scored = at is not None and bool(scores_of(result, workload.id))
            name, lead = cells.name(rival), cells.cost_text(rival, "cost_per_result")
            yield cells.heading(workload)
            yield Table(
                [
                    "Offer",
                    "Its largest price",
                    "Would tie at",
                    "Or all prices cut by",
                    "Or faster by",
                    "Or delivered by",
                ],
                rows,
                caption=f"To score as much as {name}" if scored else f"To tie {name} at {lead}",
                note=f"Each change is enough by itself. Speeds up to {MOST_SPEEDUP} times are tried. "
                "Each is rounded towards winning, so it ties or wins as it is shown.",
            )


def _row(cells: Cells, option: Option, target: Target) -> list[Cell]:
    late = "bridge" in option.categories

    def price(amount: float | None, note: str = "") -> Cell:
        text = numbers.quantity(amount, target.price_unit, cells.currency, PRICE_DIGITS)
        return _NONE if amount is None else Number(text, note=note)

    return [
        cells.offer(option, target.line or ""),
        price(target.price_now),
        price(target.price),
        _NONE if target.discount is None else Number(numbers.percent(target.discount, PERCENT_DIGITS)),
        _NONE if target.speedup is None else Number(numbers.percent(target.speedup - 1, PERCENT_DIGITS)),
        numbers.day(target.delivery)
        if target.delivery
        else _NONE
        if late
        else Text("is on time", muted=True),
    ]
