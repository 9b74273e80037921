"""Finance's report. It is a page of the evaluation and a PDF of its own, and too long for the scorecard."""

from collections.abc import Iterator, Sequence

from reports.cells import Cells, side_by_side
from reports.document import Block, Cell, Section, Table
from reports.finance import budget, cash, categories, contenders, waterfalls
from reports.shortlist import Shortlist
from tco.case import Case
from tco.results import CATEGORIES, Option, Result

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
    "Present cost of idle capacity": "idle_cost",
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
            yield from contenders.blocks(cells, options)
            for group in side_by_side(options):
                yield _items(cells, group)
                yield _views(cells, group)
            yield from waterfalls.blocks(cells, options)
            yield from cash.blocks(cells, options)
    yield from budget.blocks(cells)


def _items(cells: Cells, options: Sequence[Option]) -> Table:
    listed = {name for names in ITEMS.values() for name in names}
    used = (name for option in options for name in (*option.categories, *option.missing))
    rest = [name for name in dict.fromkeys((*CATEGORIES, *used)) if name not in listed]
    return categories.table(cells, options, "Item", {**ITEMS, _REST: rest})


def _views(cells: Cells, options: Sequence[Option]) -> Table:
    rows: list[list[Cell]] = [
        [
            "Systems needed for the service level",
            *(cells.count(option, "needed_units") for option in options),
        ],
        ["Systems bought", *(cells.count(option, "units") for option in options)],
    ]
    rows += [
        [label, *(cells.cost(option, name) for option in options)]
        for label, name in _VIEWS.items()
        if any(name in option.figures for option in options)
    ]
    note = "Idle capacity is part of the total above: what the results cost beyond their price at full load."
    return Table(["View", *map(cells.label, options)], rows, note=note)
