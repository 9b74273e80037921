"""Present cost by category, where an absent amount says why it is absent."""

from collections.abc import Mapping, Sequence

from reports.cells import DASH, NOT_ASSESSED, Cells
from reports.document import Cell, Number, Table, Text
from tco import numbers
from tco.names import CostCategory, Lack, Omission
from tco.results import Option
from tco.words import say

_UNASSESSED_BY = {
    CostCategory.DOWNTIME: {Omission.DOWNTIME},
    CostCategory.RESIDUAL: {Omission.RESALE_VALUE},
    CostCategory.REPAIR: {Omission.REPAIR},
    CostCategory.MIGRATION: {Omission.PORTING},
    CostCategory.LOGISTICS: {
        Omission.FREIGHT,
        Omission.IMPORT_COSTS,
        Omission.CARGO_INSURANCE,
        Omission.ARRIVAL_CHARGES,
    },
    CostCategory.TAX: {Omission.CLOUD_TAXES, Omission.IMPORT_COSTS},
}
"""The entries of `Option.not_assessed` that leave a category without an amount."""


def table(cells: Cells, options: Sequence[Option], title: str, rows: Mapping[str, Sequence[Lack]]) -> Table:
    """`rows` gives each row's label and the categories that it sums."""
    *parts, total = zip(*(_column(cells, option, rows) for option in options), strict=True)
    return Table(
        [title, *map(cells.label, options)],
        [[label, *row] for label, row in zip(rows, parts, strict=True)],
        say("Present cost over {0} months", cells.case.rfp.months),
        say(
            "Amounts are rounded so that each column adds up. A dash: the offer has no cost of its own there."
        ),
        total=[say("Total"), *total],
    )


def _column(cells: Cells, option: Option, rows: Mapping[str, Sequence[Lack]]) -> list[Cell]:
    """A cell for each row, then the total."""
    total = option.figures["present_cost"]
    parts = numbers.add_up([figure.value for figure in option.categories.values()], total.value)
    rounded = dict(zip(option.categories, parts, strict=True))

    def cell(names: Sequence[Lack]) -> Cell:
        if not (priced := [name for name in rounded if name in names]):
            return absent(cells, option, set(names))
        short = any(name in option.missing for name in names)
        text = numbers.whole_money(sum(rounded[name] for name in priced), cells.currency, at_least=short)
        return Number(text, cells.at(option, option.categories[priced[0]].node) if len(priced) == 1 else None)

    summed = numbers.whole_money(total.value, cells.currency, at_least=not option.complete)
    return [*map(cell, rows.values()), Number(summed, cells.at(option, total.node))]


def absent(cells: Cells, option: Option, names: set[Lack]) -> Text:
    """Why an option has no figure for these categories."""
    offer = cells.offer_of(option)
    if names.intersection(option.missing):
        return Text(say("not priced"), strong=True)
    unsaid = names.difference(offer.included, offer.not_applicable)
    if any(name in unsaid and by.intersection(option.not_assessed) for name, by in _UNASSESSED_BY.items()):
        return NOT_ASSESSED
    if names.intersection(offer.included):
        return Text(say("included"), muted=True)
    return Text(say("not needed"), muted=True) if names.intersection(offer.not_applicable) else DASH
