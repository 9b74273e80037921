"""The numbers behind a chart, for readers who can't see it or want the exact values."""

from reports.charts.chart import Chart
from reports.document import Cell, Number, Table
from tco.words import say


def chart_tables(chart: Chart) -> list[Table]:
    return [table for table in (_bars(chart), _points(chart)) if table.rows]


def _bars(chart: Chart) -> Table:
    axis = chart.category_axis
    cells = [
        {bar.category: Number(chart.segment_text(series, bar)) for bar in bars}
        for series, bars in zip(chart.bars, chart.segments(), strict=True)
    ]
    rows: list[list[Cell]] = [
        [name, *(column.get(category, "–") for column in cells)]
        for category, name in enumerate(axis.categories if chart.bars else ())
    ]
    columns = [axis.label or say("Item"), *(series.name for series in chart.bars)]
    return Table(columns, rows, say("Data: {0}", chart.title), folded=True)


def _points(chart: Chart) -> Table:
    points = [(line.name, point) for line in chart.lines for point in line.points]
    points += [(mark.detail or mark.name, mark.point) for mark in chart.marks]
    rows: list[list[Cell]] = [
        [name, Number(chart.x.text(x)), Number(chart.y.text(y))] for name, (x, y) in points
    ]
    return Table(
        [say("Series"), chart.x.label, chart.y.label], rows, say("Points: {0}", chart.title), folded=True
    )
