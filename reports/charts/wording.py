"""A chart in the reader's language. Drawing measures, wraps and cuts its labels."""

from dataclasses import replace

from reports.charts.chart import Axis, Chart


def in_language(chart: Chart) -> Chart:

    return replace(
        chart,
        title=str(chart.title),
        x=_axis(chart.x),
        y=_axis(chart.y),
        bars=[replace(each, name=str(each.name)) for each in chart.bars],
        lines=[replace(each, name=str(each.name)) for each in chart.lines],
        references=[replace(each, label=str(each.label)) for each in chart.references],
        marks=[replace(each, name=str(each.name), detail=str(each.detail)) for each in chart.marks],
        end_labels=list(map(str, chart.end_labels)),
    )


def _axis(axis: Axis) -> Axis:
    return replace(
        axis,
        label=str(axis.label),
        categories=list(map(str, axis.categories)),
        ticks={at: str(label) for at, label in axis.ticks.items()},
        format=lambda value: str(axis.format(value)),
    )
