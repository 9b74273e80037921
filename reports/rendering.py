"""Blocks made ready for the templates in templates/reports/blocks, which pages and the PDF share."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reports.charts.chart import Chart
from reports.charts.plotly_figure import plotly_figure
from reports.charts.svg import chart_svg
from reports.document import Block, Heading, Number, Section, Table
from reports.printed_tables import printed_table
from tco.words import say


def for_page(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    return [
        {"block": block, "plotly": plotly_figure(block), "tables": chart_tables(block)}
        if isinstance(block, Chart)
        else {"block": block}
        for block in blocks
    ]


def printed_sections(sections: Iterable[Section]) -> list[dict[str, Any]]:
    return [{"id": each.id, "title": each.title, "blocks": for_pdf(each.blocks)} for each in sections]


def for_pdf(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    kept: list[Block] = []
    for block in reversed(list(blocks)):
        if not _heads_nothing(block, kept[-1:]):
            kept.append(block)
    return [
        {
            "block": block,
            "image": _image(block) if isinstance(block, Chart) else "",
            "printed": printed_table(block) if isinstance(block, Table) else None,
        }
        for block in reversed(kept)
    ]


def _image(chart: Chart) -> str:
    """Inline, every shape would also go through the HTML parser and the stylesheet."""
    return f"data:image/svg+xml;base64,{b64encode(chart_svg(chart).encode()).decode()}"


def _heads_nothing(block: Block, following: list[Block]) -> bool:
    return isinstance(block, Heading) and all(
        isinstance(each, Heading) and (block.minor or not each.minor) for each in following
    )


def chart_tables(chart: Chart) -> list[Table]:
    """The numbers behind a chart, for readers who can't see it or want the exact values."""
    axis = chart.category_axis
    lengths = [
        {bar.category: Number(chart.segment_text(series, bar)) for bar in bars}
        for series, bars in zip(chart.bars, chart.segments(), strict=True)
    ]
    bars = Table(
        [axis.label or say("Item"), *(series.name for series in chart.bars)],
        [
            [name, *(each.get(at, "–") for each in lengths)]
            for at, name in enumerate(axis.categories)
            if lengths
        ],
        say("Data: {0}", chart.title),
    )
    named = [(line.name, point) for line in chart.lines for point in line.points]
    named += [(mark.detail or mark.name, mark.point) for mark in chart.marks]
    points = Table(
        [say("Series"), chart.x.label, chart.y.label],
        [[name, Number(chart.x.text(x)), Number(chart.y.text(y))] for name, (x, y) in named],
        say("Points: {0}", chart.title),
    )
    return [replace(table, folded=True) for table in (bars, points) if table.rows]
