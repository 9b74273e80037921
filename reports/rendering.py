"""Blocks made ready for the templates in templates/reports/blocks, which pages and the PDF share."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from reports.chart_tables import chart_tables
from reports.charts.chart import Chart
from reports.charts.plotly_figure import plotly_figure
from reports.charts.svg import chart_svg
from reports.charts.wording import in_language
from reports.document import Block, Heading, Section, Table
from reports.printed_tables import printed_table


def for_page(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    return [
        {"block": block, "plotly": plotly_figure(in_language(block)), "tables": chart_tables(block)}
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
    return f"data:image/svg+xml;base64,{b64encode(chart_svg(in_language(chart)).encode()).decode()}"


def _heads_nothing(block: Block, following: list[Block]) -> bool:
    return isinstance(block, Heading) and all(
        isinstance(each, Heading) and (block.minor or not each.minor) for each in following
    )
