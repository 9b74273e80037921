"""Finance's report. It is a page of the evaluation and a PDF of its own, and too long for the scorecard."""

from collections.abc import Iterator, Sequence

from reports.cells import Cells, section, side_by_side
from reports.decision.blocks import conclusion
from reports.document import Block, Heading, Row, Table
from reports.finance import budget, cash, categories, waterfalls
from reports.sections import order
from reports.sections.ranking import contenders
from tco.figures import FigureName
from tco.names import CostCategory
from tco.results import Option
from tco.words import say

ITEMS = {
    say("Hardware or cloud rate"): (CostCategory.HARDWARE, CostCategory.COMMITMENT),
    say("Financing"): (CostCategory.FINANCING,),
    say("Network"): (CostCategory.NETWORK,),
    say("Storage"): (CostCategory.STORAGE,),
    say("Power, cooling and space"): (CostCategory.ENERGY, CostCategory.FACILITY),
    say("Licences"): (CostCategory.SOFTWARE,),
    say("Support"): (CostCategory.SUPPORT,),
    say("Engineering and migration"): (CostCategory.ENGINEERING, CostCategory.MIGRATION),
    say("Downtime"): (CostCategory.DOWNTIME,),
    say("Freight, duties and taxes"): (CostCategory.LOGISTICS, CostCategory.TAX),
    say("Resale value"): (CostCategory.RESIDUAL,),
}
_REST = say("Repairs, bridging and other")
_VIEWS: dict[str, FigureName] = {
    say("Present cost of idle capacity"): "idle_cost",
    say("Whole cost of an accelerator-hour"): "cost_per_accelerator_hour",
    say("Cost per result"): "cost_per_result",
    say("Present cost after tax"): "after_tax_cost",
    say("Cost per result after tax"): "after_tax_cost_per_result",
}


@section("tco", say("TCO report"), lambda option: option.priced, in_scorecard=False)
def build(cells: Cells) -> Iterator[Block]:
    yield from conclusion(cells)
    if order.applies(cells) and (
        fleets := [each for each in cells.by_cost(cells.result.fleets) if each.priced]
    ):
        yield Heading(say("All the work on one fleet"))
        yield from (_items(cells, group) for group in side_by_side(fleets))
        yield from cash.tables(cells, fleets)
    for workload, options in cells.priced_lots():
        yield cells.heading(workload)
        yield from contenders(cells, options)
        for group in side_by_side(options):
            yield _items(cells, group)
            yield from _views(cells, group)
        yield from waterfalls.blocks(cells, options)
        yield from cash.blocks(cells, options)
    yield from budget.blocks(cells)


def _items(cells: Cells, options: Sequence[Option]) -> Table:
    listed = {name for names in ITEMS.values() for name in names}
    used = (name for option in options for name in (*option.categories, *option.missing))
    rest = [name for name in dict.fromkeys((*CostCategory, *used)) if name not in listed]
    return categories.table(cells, options, say("Item"), {**ITEMS, _REST: rest})


def _views(cells: Cells, options: Sequence[Option]) -> Iterator[Table]:
    shown = {label: name for label, name in _VIEWS.items() if any(name in each.figures for each in options)}

    def column(option: Option) -> Row:
        return {
            say("Systems needed for the service level"): cells.count(option, "needed_units"),
            say("Systems bought"): cells.count(option, "units"),
            **{label: cells.cost(option, name) for label, name in shown.items()},
        }

    note = say(
        "Idle capacity is part of the total above: what the results cost beyond their price at full load."
    )
    return cells.compared(say("View"), options, column, "", note)
