"""Finance's report. It is a page of the evaluation and a PDF of its own, and too long for the scorecard."""

from collections.abc import Iterator, Sequence

from reports import numbers
from reports.cells import NO_FIGURE, Cells, side_by_side
from reports.document import Block, Cell, Number, Section, Table, Text
from reports.finance import cash, waterfalls
from reports.shortlist import Shortlist
from tco.case import Case
from tco.results import Option, Result

ITEMS = {
    "Hardware or cloud rate": ("hardware", "commitment"),
    "Financing": ("financing",),
    "Network": ("network",),
    "Storage": ("storage",),
    "Power, cooling and space": ("energy", "facility"),
    "Licences": ("software",),
    "Support": ("support",),
    "Engineering and migration": ("engineering", "migration"),
    "Downtime": ("downtime",),
    "Freight, duties and taxes": ("logistics", "tax"),
    "Resale value": ("residual",),
}
_REST = "Repairs, bridging and other"
_VIEWS = {
    "Of which idle capacity": "idle_cost",
    "Whole cost of an accelerator-hour": "cost_per_accelerator_hour",
    "Cost per result": "cost_per_result",
    "Present cost after tax": "after_tax_cost",
    "Cost per result after tax": "after_tax_cost_per_result",
}


def build(case: Case, result: Result, shortlist: Shortlist | None = None) -> Section | None:
    if not any("present_cost" in option.figures for option in result.options):
        return None
    return Section("tco", "TCO report", _blocks(Cells(case, result, shortlist)), in_scorecard=False)


def _blocks(cells: Cells) -> Iterator[Block]:
    for workload, ranking in cells.lots():
        if options := [option for option in ranking if "present_cost" in option.figures]:
            yield cells.heading(workload)
            for group in side_by_side(options):
                yield _items(cells, group)
                yield _views(cells, group)
            yield from waterfalls.blocks(cells, options)
            yield from cash.blocks(cells, options)
    yield from cash.against_budget(cells)


def _items(cells: Cells, options: Sequence[Option]) -> Table:
    columns = [_column(cells, option) for option in options]
    return Table(
        ["Item", *map(cells.name, options)],
        [[label, *(column[row] for column in columns)] for row, label in enumerate((*ITEMS, _REST))],
        f"Present cost over {cells.case.rfp.months} months",
        "Amounts are rounded so that each column adds up.",
        total=["Total", *(cells.cost(option, "present_cost") for option in options)],
    )


def _column(cells: Cells, option: Option) -> list[Cell]:
    offer = next(offer for offer in cells.case.offers if offer.id == option.offer)
    total = option.figures["present_cost"].value
    parts = numbers.add_up([figure.value for figure in option.categories.values()], total)
    rounded = dict(zip(option.categories, parts, strict=True))
    listed = {name for names in ITEMS.values() for name in names}
    column: list[Cell] = []
    for names in (*ITEMS.values(), [name for name in (*rounded, *option.missing) if name not in listed]):
        priced, missing = [name for name in names if name in rounded], bool(set(names) & set(option.missing))
        if priced:
            text = numbers.whole_money(
                sum(rounded[name] for name in priced), cells.currency, at_least=missing
            )
            column.append(
                Number(
                    text, cells.at(option, option.categories[priced[0]].node) if len(priced) == 1 else None
                )
            )
        elif missing:
            column.append(Text("not priced", strong=True))
        elif set(names) & set(option.not_assessed) or (
            "residual" in names and "resale value" in option.not_assessed
        ):
            column.append(Text("not assessed", muted=True))
        else:
            column.append(Text("included" if set(names) & set(offer.included) else "none", muted=True))
    return column


def _views(cells: Cells, options: Sequence[Option]) -> Table:
    def systems(option: Option) -> Cell:
        return cells.count(option, "needed_units") if "needed_units" in option.figures else NO_FIGURE

    rows: list[list[Cell]] = [
        ["Systems needed for the service level", *map(systems, options)],
        ["Systems bought", *(cells.count(option, "units") for option in options)],
    ]
    rows += [
        [label, *(cells.cost(option, name) for option in options)]
        for label, name in _VIEWS.items()
        if any(name in option.figures for option in options)
    ]
    note = "Idle capacity is part of the total above: what the results cost beyond their price at full load."
    return Table(["View", *map(cells.name, options)], rows, note=note)
