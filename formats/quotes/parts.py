"""A quote that is spread over a workbook's sheets. Its summary shows which of them belong together."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import cast

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.currencies import format_signs
from formats.quotes.holding import closing_total
from formats.quotes.prices import Prices, agree
from formats.quotes.reading import rows_of, tried_body
from formats.quotes.records import QuoteLine, Sum, sum_of
from formats.quotes.sections import is_bare
from formats.quotes.summary import totals_in
from formats.source import Source
from formats.tables import Row, Sheet, Table, Typed, plain
from formats.tables.workbooks import BookSheet
from tco.problems import BadInput
from tco.words import say

MOST_SHEETS = 12
_TITLES = ["Description", "Amount"]


class JoinedSheet(BookSheet):
    """The rows of several sheets, one under another."""

    def __init__(self, file: str, name: str, parts: list[tuple[Sheet, Row]]) -> None:
        super().__init__(file, name, False, [])
        self.parts = parts

    def rows(self) -> Iterator[Row]:
        return (Row(number, row.cells) for number, (_, row) in enumerate(self.parts, 1))

    def at(self, row: int, column: int | None = None) -> str:
        sheet, own = self.parts[row - 1]
        return sheet.at(own.number, column)

    def take_signs(self, source: Source) -> None:
        last_rows = {sheet: row.number for sheet, row in self.parts}
        numbers = {(sheet, row.number): number for number, (sheet, row) in enumerate(self.parts, 1)}
        self.signs_to_row = len(self.parts)
        self.signs = [
            (numbers[sheet, row], column, sign)
            for sheet, last_row in last_rows.items()
            for (row, column), sign in format_signs(source, sheet, last_row).items()
            if (sheet, row) in numbers
        ]


def _body(table: Table) -> Body | None:
    with suppress(BadInput):
        return tried_body(table, rows_of(table))
    return None


def whole_quote(source: Source, sheets: Sequence[Sheet], tables: list[Table]) -> Table | None:
    """The detail sheets with the rest of their summary, if its total then holds. Or else the summary."""
    visible = [sheet for sheet in sheets if isinstance(sheet, BookSheet) and not sheet.hidden and sheet.head]
    if not (tables and 1 < len(visible) <= MOST_SHEETS):
        return None
    priced = [(x, body) for x in tables if (body := _body(x)) and sum_of(body.lines)]
    partial = None
    for summary in visible:
        details = [(table, body) for table, body in priced if table.sheet is not summary]
        if details and (whole := _joined(summary, details)):
            cast(JoinedSheet, whole.sheet).take_signs(source)
            if {table.sheet for table, _ in details} <= _sheets_in(whole.sheet):
                return whole
            partial = partial or whole
    for table, body in priced if tables[1:] else ():
        others = [x for _, x in priced if x is not body]
        if (others or closing_total(body)) and all(
            _is_among(sum_of(x.lines), body.lines) or _details(x, body) for x in others
        ):
            return table
    return partial


def _details(other: Body, summary: Body) -> bool:
    """It gives the same amounts again under other titles. Under the same ones it may be a second site."""
    amounts = [
        sorted(x.amount for x in body.lines if x.amount and not is_bare(x)) for body in (other, summary)
    ]
    is_alike = other.prices.table.header.cells == summary.prices.table.header.cells
    if is_alike or amounts[0] != amounts[1] or not closing_total(summary):
        return False
    return sum_of(other.lines) in (sum(amounts[0]), sum_of(summary.lines))


def _sheets_in(sheet: Sheet) -> set[Sheet]:
    return {part for part, _ in sheet.parts} if isinstance(sheet, JoinedSheet) else {sheet}


def _joined(summary: Sheet, details: list[tuple[Table, Body]]) -> Table | None:
    prices = details[0][1].prices
    figures = {row.number: pair for row in summary.head if (pair := _labelled_figure(row, prices))}
    totals = [row for row, (label, _) in figures.items() if words.TOTAL.search(plain(label))]
    whole_sum = sum(sum_of(body.lines) for _, body in details)
    totals = totals or [row for row, (_, amount) in figures.items() if amount == whole_sum]
    figures = {row: pair for row, pair in figures.items() if row <= max(totals, default=0)}
    given: dict[int, Table] = {}
    for table, body in details:
        own = (row for row, (_, amount) in figures.items() if amount == sum_of(body.lines))
        if row := next((row for row in own if row not in given), None):
            given[row] = table
    if not totals or totals[-1] in given:
        return None
    tables = [table for table, _ in details if not given or table in given.values()]
    first = min(given, default=totals[-1])
    while first - 1 in figures:
        first -= 1
    rest = [
        Row(row, [label, Typed(amount)])
        for row, (label, amount) in figures.items()
        if first <= row <= totals[-1] and row not in given
    ]
    said = [row for row in summary.head if not first - 1 <= row.number <= totals[-1] or row.number < 2]
    parts = [(summary, row) for row in said if len(row.cells) - row.cells.count("") <= 2]
    parts += [(tables[0].sheet, row) for row in tables[0].above]
    header = Row(len(parts) + 1, tables[0].header.cells)
    parts += [(table.sheet, row) for table in tables for row in (table.header, *rows_of(table))]
    parts += [(summary, row) for row in (Row(first, _TITLES), *rest)]
    name = " + ".join(sheet.name for sheet in (*(table.sheet for table in tables), summary))
    whole = Table(JoinedSheet(summary.file, name[:200], parts), header, tables[0].columns)
    joined = _body(whole)
    closing = joined and closing_total(joined)
    is_more = joined and all(sum_of(joined.lines) != sum_of(body.lines) for _, body in details)
    return whole if closing and closing.row == len(parts) and is_more else None


def _labelled_figure(row: Row, prices: Prices) -> tuple[str, Decimal] | None:
    quiet = Prices(prices.table, prices.mark)
    labels = [cell for cell in row.cells if any(map(str.isalpha, cell)) and not quiet.is_number(cell)]
    figures = [cell for cell in row.cells if quiet.is_number(cell) and "%" not in cell]
    amount = quiet.number(figures[-1]) if labels and figures else None
    return None if amount is None else (labels[0], amount)


def _is_among(amount: Decimal, lines: Sequence[QuoteLine]) -> bool:
    return any(x and agree(amount, x, 2) for line in lines for x in (line.amount, line.unit_price))


def cover_total(body: Body, sheets: Sequence[Sheet]) -> Sum | None:
    """The lines' sum may be printed only on another sheet."""
    covers = (x for x in sheets[:MOST_SHEETS] if x is not body.prices.table.sheet and not x.hidden)
    totals = (total for sheet in covers for total in totals_in(body.prices, sheet.head))
    return next((replace(x, row=0) for x in totals if x.amount == sum_of(body.lines)), None)


def unexplained(table: Table, body: Body, tables: list[Table], sheets: Sequence[Sheet]) -> Iterator[str]:
    """Other sheets' sums that this one neither repeats nor counts."""
    read = _sheets_in(table.sheet)
    tax = sum((x.amount or 0 for x in body.sums if x.kind == "tax"), Decimal(0))
    own = [sum_of(body.lines), sum_of(body.lines) + tax, *(x.amount or Decimal(0) for x in body.sums)]
    headed = {other.sheet: other for other in tables}
    for sheet in sheets[:MOST_SHEETS] if not table.sheet.separator else ():
        if sheet in read or sheet.hidden:
            continue
        other = _body(headed[sheet]) if sheet in headed else None
        if other and not other.sums and headed[sheet].columns.keys().isdisjoint({"quantity", "amount"}):
            continue  # a price list
        stated: list[Sum] = other.sums if other else totals_in(body.prices, sheet.head)
        sums = [x for x in (other and sum_of(other.lines), *(each.amount for each in stated)) if x]
        if not other and max(sums, default=0) < own[0] / 2:
            continue  # With no prices to show that it is money, it may be watts.
        if sums and not any(x in own or _is_among(x, body.lines) for x in (sums[:1] if other else sums)):
            yield say(
                "“{0}” comes to {1}, which is not counted. Check whether it is a part of this quote.",
                sheet.name,
                sums[0],
            )
