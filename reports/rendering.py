"""Blocks made ready for the templates in templates/reports/blocks, which pages and the PDF share."""

from collections.abc import Iterable
from typing import Any

from reports.charts.chart import Chart
from reports.charts.plotly_figure import plotly_figure
from reports.charts.svg import chart_svg
from reports.charts.table import chart_tables
from reports.charts.wording import in_language
from reports.document import Block


def for_page(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    return [
        {"block": block, "plotly": plotly_figure(in_language(block)), "tables": chart_tables(block)}
        if isinstance(block, Chart)
        else {"block": block}
        for block in blocks
    ]


def for_pdf(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    return [
        {"block": block, "svg": chart_svg(in_language(block)) if isinstance(block, Chart) else ""}
        for block in blocks
    ]
