"""Cells as HTML. A page of 20 offers has thousands, and a template for each took half of its time."""

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from reports.document import Badge, Cell, GradeMark, Table, Text
from tco.words import spelled

register = template.Library()


@register.simple_tag(takes_context=True)
def cell(context: template.Context, shown: Cell) -> SafeString:
    return SafeString(_cell(shown, context.get("figures_url")))


@register.simple_tag(takes_context=True)
def table_rows(context: template.Context, table: Table) -> SafeString:
    figures_url, numeric, rows = context.get("figures_url"), [right for _, right in table.head], []
    for position, row in enumerate(table.body):
        cells = "".join(
            f'<td class="{"num" if right else fit(each)}">{_cell(each, figures_url)}</td>'
            for each, right in zip(row, numeric, strict=True)
        )
        rows.append(f'<tr class="total">{cells}</tr>' if position == len(table.rows) else f"<tr>{cells}</tr>")
    return SafeString("\n".join(rows))


@register.filter
def fit(cell: Cell) -> str:
    """A short name stays on one line, and a hash or an address breaks rather than widen the page."""
    lines = [str(cell)] if isinstance(cell, str) else [str(cell.text), str(cell.note)]
    if max(map(len, lines)) <= 16:
        return "nowrap"
    return "long" if any(len(word) > 16 for line in lines for word in line.split()) else "prose"


def _cell(shown: Cell, figures_url: str | None) -> str:
    if isinstance(shown, str):
        return escape(shown)
    text: str = escape(shown.text)
    note = shown.note and f' <span class="note">{escape(shown.note)}</span>'
    if isinstance(shown, Badge):
        return f'<span class="badge {shown.state}">{text or escape(spelled(shown.state))}</span>{note}'
    if isinstance(shown, GradeMark):
        return f'<span class="grade {shown.grade}" title="{escape(shown.meaning)}">{text}</span>{note}'
    if shown.traced_at and figures_url:
        option, node = shown.traced_at
        text = f'<a class="figure" href="{escape(figures_url)}{option}/{node}/">{text}</a>'
    style = shown.kind + " strong" * shown.strong
    if isinstance(shown, Text):
        style += " muted" * shown.muted
        if shown.url:
            text = f'<a href="{escape(shown.url)}">{text}</a>'
        if shown.colour:
            text = f'<span class="swatch" style="background: {escape(shown.colour)}"></span>{text}'
    return f'<span class="{style}">{text}</span>{note}'
