"""The rows under one reading of a header, sorted and proven."""

from dataclasses import replace
from itertools import islice, zip_longest

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.headers import split_at_headers
from formats.quotes.heading import Heading
from formats.quotes.prices import Prices
from formats.quotes.proving import prove
from formats.quotes.records import MAX_LINES, sum_of
from formats.quotes.sources import DocumentSheet
from formats.tables import Row, Table
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import say

MAX_ROWS = 2_000
MAX_FILLED_CELLS = 50_000


def rows_of(table: Table) -> list[Row]:
    rows = list(islice(table.rows(), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise BadInput(
            table.sheet.file,
            say("Has more than a quote's limit of {0} rows. Split the file.", exact(MAX_ROWS)),
        )
    if sum(len(row.cells) - row.cells.count("") for row in (*table.above, *rows)) > MAX_FILLED_CELLS:
        message = say(
            "Fills more than a quote's limit of {0} cells. Save the price table alone.",
            exact(MAX_FILLED_CELLS),
        )
        raise BadInput(table.sheet.file, message)
    return rows


def around(table: Table) -> list[Row]:
    """The rows that may give the quote's terms."""
    remarks = table.sheet.remarks if isinstance(table.sheet, DocumentSheet) else []
    return [*(Row(0, cells) for cells in remarks), *table.above]


def proven_body(prices: Prices, rows: list[Row], is_form: bool) -> Body:
    remarks = [row for row in rows if len(row.cells) - row.cells.count("") <= 2]
    body = Body(prices, is_form, Heading([*around(prices.table), *remarks], day_first=False).term_months())
    for table, own in [(prices.table, rows)] if is_form else split_at_headers(prices.table, rows):
        body.prices = replace(prices, table=table)
        if body.lines and _only_details(body, own):
            body.notes += [row for row in own if row in remarks]
            body.warnings.append(
                say(
                    "The table from row {0} details the lines above it, so it is not counted.",
                    table.header.number,
                )
            )
            continue
        for row in own if is_form else _with_descriptions(body.prices, [_in_columns(table, x) for x in own]):
            if not is_form or any(table.cell(row, key) for key in ("description", *words.PRICES)):
                body.add(row)
    if not is_form:
        sheet = prices.table.sheet
        prove(body, rows, scanned=isinstance(sheet, DocumentSheet) and sheet.format == "scan")
    if not body.lines:
        raise BadInput(prices.table.at(prices.table.header), say("There is no price line under this header."))
    if len(body.lines) > MAX_LINES or len(body.sums) > MAX_LINES // 5:
        raise BadInput(
            prices.table.sheet.file,
            say(
                "Has more than an offer's limit of {0} lines or {1} totals. Split the quote.",
                MAX_LINES,
                MAX_LINES // 5,
            ),
        )
    return body


def _in_columns(table: Table, row: Row) -> Row:
    """A sum that is written with its label in one cell."""
    filled, columns = list(filter(None, row.cells)), table.columns
    label = columns.get("description", columns.get("name"))
    figure = next((columns[key] for key in ("amount", *words.PRICES) if key in columns), None)
    if len(filled) != 1 or None in (label, figure) or not (found := words.labelled_sum(filled[0])):
        return row
    cells = dict(zip((label, figure), found, strict=True))
    return Row(row.number, [cells.get(at, "") for at in range(len(table.header.cells))])


def _with_descriptions(prices: Prices, rows: list[Row]) -> list[Row]:
    """An item's figures may stand on the row under its words."""
    table, merged = prices.table, list[Row]()
    figures = [key for key in ("quantity", *words.PRICES) if key in table.columns]
    names = [key for key in ("description", "name") if key in table.columns]
    for row in rows:
        is_item = sum(prices.is_number(table.cell(row, key), key) for key in figures) > 1
        if merged and is_item and not any(table.cell(row, key) for key in names):
            above = merged[-1]
            if any(table.cell(above, key) for key in names) and not any(
                table.cell(above, key) for key in figures
            ):
                pairs = zip_longest(merged.pop().cells, row.cells, fillvalue="")
                row = Row(row.number, [own or over for over, own in pairs])
        merged.append(row)
    return merged


def _only_details(body: Body, rows: list[Row]) -> bool:
    """A later table that follows a total, and has no prices or comes to the same sum."""
    later = Body(body.prices, body.is_form, body.term_months)
    for row in rows:
        later.add(row)
    closed = bool(body.sums) and body.sums[-1].row > body.lines[-1].row
    return closed and sum_of(later.lines) in (0, sum_of(body.lines))
