"""How a cost per result builds up, and how two offers differ."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from reports.cells import Cells
from reports.charts import palette
from reports.charts.chart import Axis, Bars, Chart
from reports.document import Block
from tco import numbers
from tco.analysis.ownership import difference, from_hourly_price
from tco.numbers import rounded
from tco.results import Option
from tco.words import say


def blocks(cells: Cells, options: list[Option]) -> Iterator[Block]:
    """`options` are best first."""
    ranked = [option for option in options if option.rank]
    for option in ranked[:2]:
        if parts := from_hourly_price(option):
            hourly = cells.cost_text(option, "hardware_per_accelerator_hour")
            yield _waterfall(
                cells, say("{0}: from {1} an accelerator-hour", cells.name(option), hourly), parts, option
            )
    if len(ranked) > 1 and (base := ranked[0].value("cost_per_result")):
        first, second = ranked[:2]
        parts = {cells.name(first): base} | difference(first, second)
        yield _waterfall(cells, say("From {0} to {1}", cells.name(first), cells.name(second)), parts, second)


def _waterfall(cells: Cells, title: str, parts: dict[str, float], end: Option) -> Chart:
    total = end.cost_per_result
    places = numbers.places_for(total, 4)
    reached = [0, *accumulate(parts.values())]
    # Running totals are rounded, so the steps add up and both ends read as they do in the tables.
    shown = [rounded(value, places) for value in (*reached[:-1], total)]
    labels = [numbers.fixed(step, places) for step in (*(b - a for a, b in pairwise(shown)), shown[-1])]
    colours = [palette.part_colour(0 if part >= 0 else 1) for part in parts.values()]
    return Chart(
        title,
        x=Axis(say("Cost per {0} ({1})", end.result_name, cells.currency), format=cells.money),
        y=Axis(say("Part"), [*parts, say("Total for {0}", cells.name(end))]),
        bars=[Bars(say("Cost"), [*parts.values(), total], [*reached[:-1], 0], [*colours, cells.colour(end)])],
        end_labels=labels,
    )
