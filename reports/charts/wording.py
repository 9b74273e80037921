"""A chart in the reader's language. Once it is drawn, its labels are wrapped and cannot be matched."""

from dataclasses import replace

from core.languages import current
from core.languages.translator import translated
from reports.charts.chart import Axis, Chart


def in_language(chart: Chart) -> Chart:
    if not current().catalog:
        return chart
    return replace(
        chart,
        title=translated(chart.title),
        x=_axis(chart.x),
        y=_axis(chart.y),
        bars=[replace(each, name=translated(each.name)) for each in chart.bars],
        lines=[replace(each, name=translated(each.name)) for each in chart.lines],
        references=[replace(each, label=translated(each.label)) for each in chart.references],
        marks=[
            replace(each, name=translated(each.name), detail=translated(each.detail)) for each in chart.marks
        ],
        end_labels=list(map(translated, chart.end_labels)),
    )


def _axis(axis: Axis) -> Axis:
    return replace(
        axis,
        label=translated(axis.label),
        categories=list(map(translated, axis.categories)),
        ticks={at: translated(label) for at, label in axis.ticks.items()},
        format=lambda value: translated(axis.format(value)),
    )
