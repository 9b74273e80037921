"""`{% table offers as offer %} … {% cell %} … {% empty %} … {% endtable %}` draws a `core.tables.Table`.

There is one cell for each shown column, and maybe one more for the row's actions. A blank cell, or one left
out at the end, shows its column's value. What follows `empty` stands in for a table that has no rows at all.
"""

import datetime
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html

from core.tables import Column, Table
from core.templatetags.wording import figure
from tco.numbers import exact

register = template.Library()


@dataclass(eq=False)
class TableNode(template.Node):
    table: FilterExpression
    row_name: str
    cells: list[NodeList]
    empty: NodeList

    def render(self, context: template.Context) -> str:
        table: Table = self.table.resolve(context)
        if not table.total:
            return self.empty.render(context)
        columns = [column for column in table.columns if column.shown]
        rows = []
        for row in table.page:
            with context.push({self.row_name: row}):
                drawn = [cell.render(context) if _written(cell) else None for cell in self.cells]
            cells = [
                (column, _plain(column, row) if html is None else html)
                for column, html in zip_longest(columns, drawn[: len(columns)])
            ]
            rows.append((cells, drawn[len(columns)] if len(drawn) > len(columns) else None))
        assert context.template
        with context.push(table=table, rows=rows, has_actions=any((html or "").strip() for _, html in rows)):
            return context.template.engine.get_template("parts/table.html").render(context)


@register.tag
def table(parser: Parser, token: Token) -> TableNode:
    _, source, _, row_name = token.split_contents()
    cells, empty, end = [], NodeList(), "cell"
    while end == "cell":
        cells.append(parser.parse(("cell", "empty", "endtable")))
        end = parser.next_token().contents
    if end == "empty":
        empty = parser.parse(("endtable",))
        parser.delete_first_token()
    return TableNode(parser.compile_filter(source), row_name, cells, empty)


def _written(cell: NodeList) -> bool:
    return cell.contains_nontext or any(getattr(node, "s", "").strip() for node in cell)


def _plain(column: Column, row: Any) -> str:
    if column.cell:
        return column.cell(row)
    value = column.worded(row)
    if isinstance(value, datetime.datetime):
        return _unbroken(date(timezone.localtime(value), "Y-m-d H:i T"))
    if isinstance(value, datetime.date):
        return _unbroken(value.isoformat())
    if isinstance(value, int):
        return exact(value)
    return figure(value) if value is None or isinstance(value, float) else str(value)


def _unbroken(text: str) -> str:
    return format_html('<span class="nowrap">{}</span>', text)
