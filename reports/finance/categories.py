"""Present cost by category, where an absent amount says why it is absent."""

from collections.abc import Mapping, Sequence

from reports import numbers
from reports.cells import DASH, NOT_ASSESSED, Cells
from reports.document import Cell, Number, Table, Text
from tco.results import Option

_UNASSESSED_BY = {
    "downtime": {"downtime"},
    "residual": {"resale value"},
    "repair": {"repair of rejected replies"},
    "migration": {"porting"},
    "logistics": {"freight", "freight and import taxes", "cargo insurance", "broker and arrival charges"},
    "tax": {"cloud taxes", "freight and import taxes"},
}
"""The entries of `Option.not_assessed` that leave a category without an amount."""


def table(cells: Cells, options: Sequence[Option], title: str, rows: Mapping[str, Sequence[str]]) -> Table:
    """`rows` gives each row's label and the categories that it sums."""
    *parts, total = zip(*(_column(cells, option, rows) for option in options), strict=True)
    return Table(
        [title, *map(cells.label, options)],
        [[label, *row] for label, row in zip(rows, parts, strict=True)],
        f"Present cost over {cells.case.rfp.months} months",
        "Amounts are rounded so that each column adds up. A dash: the offer has no cost of its own there.",
        total=["Total", *total],
    )


def _column(cells: Cells, option: Option, rows: Mapping[str, Sequence[str]]) -> list[Cell]:
    """A cell for each row, then the total."""
    total = option.figures["present_cost"]
    parts = numbers.add_up([figure.value for figure in option.categories.values()], total.value)
    rounded = dict(zip(option.categories, parts, strict=True))

    def cell(names: Sequence[str]) -> Cell:
        if not (priced := [name for name in names if name in rounded]):
            return absent(cells, option, set(names))
        short = any(name in option.missing for name in names)
        text = numbers.whole_money(sum(rounded[name] for name in priced), cells.currency, at_least=short)
        return Number(text, cells.at(option, option.categories[priced[0]].node) if len(priced) == 1 else None)

    summed = numbers.whole_money(total.value, cells.currency, at_least=not option.complete)
    return [*map(cell, rows.values()), Number(summed, cells.at(option, total.node))]


def absent(cells: Cells, option: Option, names: set[str]) -> Text:
    """Why an option has no figure for these categories."""
    offer = cells.offer_of(option)
    if names.intersection(option.missing):
        return Text("not priced", strong=True)
    unsaid = names.difference(offer.included, offer.not_applicable)
    if any(_UNASSESSED_BY.get(name, set()).intersection(option.not_assessed) for name in unsaid):
        return NOT_ASSESSED
    if names.intersection(offer.included):
        return Text("included", muted=True)
    return Text("not needed", muted=True) if names.intersection(offer.not_applicable) else DASH
