"""Take the tax out of amounts that the quote's own figures show to hold it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.headers import MOST_COLUMNS
from formats.quotes.holding import closing_total, holds
from formats.quotes.prices import agree
from formats.quotes.records import QuoteLine, Sum, sum_of
from formats.tables import Row, plain
from tco.words import say

TAKEN_OUT = say("The amounts include tax, which is taken out of each line.")
_MOST_TAX_COLUMNS = 4
_LEAST_RATE = Decimal("0.001")
"""Below it, a rate such as 0.2 would pass for a sum of tax that is lost in the rounding."""


def take_out_tax(body: Body, rows: list[Row]) -> None:
    lines = _by_columns(body, rows) or _by_the_sums(body)
    if lines:
        body.lines = lines
        body.warnings.append(TAKEN_OUT)
    else:
        _add_up_a_tax_column(body, rows)


def _add_up_a_tax_column(body: Body, rows: list[Row]) -> None:
    """The only total may be that of a column with tax."""
    if not body.lines or not body.sums or any(x.kind == "tax" for x in body.sums) or closing_total(body):
        return
    quiet, own = (
        replace(body.prices, ambiguous=[]),
        {x.row: x.quantity for x in body.lines if x.state == "priced"},
    )
    for at, title in enumerate(body.prices.table.header.cells[:MOST_COLUMNS]):
        if words.names_a_tax(plain(title)):
            amount = sum((quiet.number(row.cell(at)) or 0 for row in rows if row.number in own), Decimal(0))
            each = sum(
                (quiet.number(row.cell(at)) or 0) * (own[row.number] or 1)
                for row in rows
                if row.number in own
            )
            for tax in (amount, each):
                sums = [*body.sums, Sum(body.lines[-1].row, "tax", _without_rate(title), Decimal(tax))]
                if holds(body.sums[-1], body.lines, sums):
                    body.sums = sorted(sums, key=lambda each: each.row)
                    return


def _without_rate(title: str) -> str:
    """A column's lines may each have a rate of their own."""
    return re.sub(r"[\d.,]* ?%", "", title).strip(" ()")


def holds_tax(body: Body) -> bool:
    """A tax stands between the lines and a total that does not add it."""
    taxes = [x for x in body.sums if x.kind == "tax" and x.amount and x.row > body.lines[-1].row]
    totals = [x for x in body.sums if x.kind != "tax" and taxes and x.row > taxes[0].row and x.amount]
    return bool(totals) and all(x.amount == sum_of(body.lines) for x in totals)


def _net(line: QuoteLine, amount: Decimal) -> QuoteLine:
    price = amount / line.quantity if line.quantity and line.unit_price and not line.span else line.unit_price
    return line._replace(amount=amount, unit_price=price and round(price, 6).normalize() + 0)


def _by_columns(body: Body, rows: list[Row]) -> list[QuoteLine]:
    """A column of tax, as money or as a rate, leads from the price or from a base to the amount."""
    table, cells = body.prices.table, {row.number: row for row in rows}
    titles = dict(enumerate(table.header.cells[:MOST_COLUMNS]))
    taxed = [at for at, title in titles.items() if words.names_a_tax(plain(title))][:_MOST_TAX_COLUMNS]
    bases = [at for at in titles if at not in (*taxed, table.columns.get("quantity"))]
    quiet = replace(body.prices, ambiguous=[])

    def nets(line: QuoteLine, row: Row) -> Iterator[Decimal]:
        figures = [(row.cell(at), x) for at in taxed if (x := quiet.number(row.cell(at)))]
        own = [line.quantity * line.unit_price] if line.quantity and line.unit_price else []
        for base in [*own, *filter(None, (quiet.number(row.cell(at)) for at in bases))] if figures else ():
            for chosen in (x for size in (1, 2, 3) for x in combinations(figures, size)):
                stated = sum(figure for _, figure in chosen)
                added = [base * stated / 100, *([] if "%" in chosen[0][0] else [stated, base * stated])]
                if any(_LEAST_RATE < x / base < 1 and agree(line.amount or base, base + x, 2) for x in added):
                    yield base

    lines, taxes = list[QuoteLine](), dict[int, Sum]()
    for line in body.lines:
        net = next(nets(line, cells[line.row]), None) if taxed and line.row in cells else None
        if net is None or not line.amount or net == line.amount:
            lines.append(line)
            continue
        lines.append(_net(line, net)._replace(doubt=""))
        if line.state == "priced":  # One for each section, so that its subtotal holds too.
            section = sum(x.row < line.row for x in body.sums)
            so_far = (taxes[section].amount or 0) if section in taxes else 0
            label = _without_rate(titles[taxed[0]])
            taxes[section] = Sum(line.row, "tax", label, so_far + line.amount - net)
    if taxes and not any(x.kind == "tax" and x.amount for x in body.sums):
        body.sums = sorted([*body.sums, *taxes.values()], key=lambda each: each.row)
    return lines if taxes else []


def _by_the_sums(body: Body) -> list[QuoteLine]:
    """The lines add up to the total with tax, and the sum before tax is printed too."""
    items = [x for x in body.lines if x.amount and x.state == "priced"]
    if not items or body.options:
        return []
    later, gross = [x for x in body.sums if x.row > items[-1].row and x.amount], sum_of(items)
    tax = sum((x.amount or 0 for x in later if x.kind == "tax"), Decimal(0))
    printed = [x.amount or Decimal(0) for x in later if x.kind != "tax"]
    net = next((x for x in printed if 0 < tax < x and agree(x + tax, gross)), None)
    if net is None or not agree(max(printed), gross, len(items)):
        return []
    amounts = {x.row: round((x.amount or 0) * net / gross, 2) for x in items}
    amounts[max(amounts, key=amounts.__getitem__)] += net - sum(amounts.values())
    return [_net(x, amounts[x.row]) if x.row in amounts else x for x in body.lines]
