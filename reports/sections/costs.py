"""Where the money goes, and what the figures leave out."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from reports.cells import Cells, grouped, section, side_by_side
from reports.charts.chart import Axis, Bars, Chart
from reports.charts.palette import part_colour
from reports.document import Block, Table, remarks
from reports.finance import categories
from reports.sections.ranking import contenders
from tco.names import CostCategory, Lack, Omission
from tco.results import Option
from tco.words import listed, say

T = TypeVar("T", bound=Lack)


@section("costs", say("Costs"), lambda option: option.priced)
def build(cells: Cells) -> Iterator[Block]:
    for workload, options in cells.priced_lots():
        yield cells.heading(workload)
        if not cells.in_print:  # The PDF's ranking gives these reasons.
            yield from contenders(cells, options)
        yield _chart(cells, options)
        for group in side_by_side(options):
            names = _in_order(name for option in group for name in (*option.categories, *option.missing))
            yield categories.table(cells, group, say("Category"), {name.label: [name] for name in names})
        yield _three_views(cells, options)
        yield from remarks(say("Read these figures with care"), cautions(cells, options))


def _in_order(names: Iterable[T]) -> list[T]:
    order: list[Lack] = [*CostCategory, *Omission]
    return sorted(set(names), key=order.index)


def _chart(cells: Cells, options: list[Option]) -> Chart:
    # A category keeps its colour from one workload to the next.
    everywhere = _in_order(name for option in cells.result.options for name in option.categories)
    bars = [
        Bars(
            name.label,
            [option.categories[name].value if name in option.categories else None for option in options],
            colour=part_colour(everywhere.index(name)),
        )
        for name in _in_order(name for option in options for name in option.categories)
    ]
    credits = any(figure.value < 0 for option in options for figure in option.categories.values())
    return Chart(
        say("Present cost by category"),
        x=Axis(say("Present cost ({0})", cells.currency), format=cells.whole_money),
        y=Axis(say("Offer"), [cells.label(option) for option in options]),
        bars=bars,
        end_labels=[cells.cost_text(option, "present_cost") for option in options],
        note=say("Money that comes back is drawn left of zero. Totals are net of it.") if credits else "",
    )


def _three_views(cells: Cells, options: list[Option]) -> Table:
    rows = (
        {
            say("Offer"): cells.offer(option),
            say("At your demand"): cells.cost(option, "cost_per_result", strong=True),
            say("In cash, undiscounted"): cells.cost(option, "cash_cost_per_result"),
            say("At full load"): cells.cost(option, "full_load_cost_per_result"),
        }
        for option in options
    )
    note = say(
        "The ranking uses the cost at your demand. Full load is the same fleet with every working "
        "unit busy all month, which is close to what public dashboards quote."
    )
    return Table.of(rows, say("Cost per {0}, three ways", options[0].result_name), note)


def cautions(cells: Cells, options: list[Option]) -> Iterator[str]:
    absent = _shared(cells, options, lambda option: (each.label for each in option.not_assessed))
    for who, items in grouped((who, item) for item, who in absent.items()).items():
        yield say("{0}: not assessed, so adding no cost and no delay: {1}.", who, listed(items))
    for warning, who in _shared(cells, options, lambda option: option.warnings).items():
        yield say("{0}: {1}", who, warning)


def _shared(cells: Cells, options: list[Option], said: Callable[[Option], Iterable[str]]) -> dict[str, str]:
    """Each remark, with the options that it is about."""
    names = grouped(
        (remark, cells.name(option)) for option in options for remark in dict.fromkeys(said(option))
    )
    return {
        remark: say("All offers") if cells.is_everyone(who, options[0].workload) else listed(who)
        for remark, who in names.items()
    }
