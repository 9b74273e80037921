"""Find a quote's table and say what each column holds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import islice

from formats.quotes import words
from formats.quotes.columns import (
    added_up,
    after_discounts,
    is_list_or_lease,
    multiples,
    named,
    other_readings,
    over_the_term,
    products,
    values_of,
    with_amounts_in,
    with_other_charges,
)
from formats.quotes.commitments import commitments, tables_by_term
from formats.quotes.currencies import MONEY
from formats.quotes.forms import is_figure
from formats.quotes.headers import MOST_COLUMNS, has_prices, key_of, one_off_columns, settled, with_second_row
from formats.quotes.holding import closing_total
from formats.quotes.parts import MOST_SHEETS, whole_quote
from formats.quotes.reading import rows_of, tried_body
from formats.quotes.records import Choices, Sum, total_of
from formats.quotes.sources import quote_sheets
from formats.quotes.untitled import no_header, untitled_table
from formats.source import Source
from formats.tables import Row, Sheet, Table, is_workbook, plain
from formats.tables.headers import tables_in
from tco.problems import BadInput
from tco.units import MAX_MONTHS
from tco.words import say

_MOST_RIVALS = 4
_A_MEASURE = re.compile(r"(?i)[(\[](k?w|watts|k?va|amps|btu(/hr?)?|kg|lbs?)[)\]]")


def price_tables(source: Source) -> list[Table]:
    """Never raises."""
    try:
        found = tables_in(quote_sheets(source), words.HEADERS, has_prices, words.known_header)
    except BadInput:
        return []
    found = [with_second_row(table) for table in found if not (_measures(table) or products([table.header]))]
    with suppress(BadInput):
        found = list(map(settled, found)) or list(tables_by_term(quote_sheets(source)))
    untitled = _proven_untitled(quote_sheets(source)[:MOST_SHEETS])
    return found or list(islice(untitled, None if is_workbook(source) else 1))


def _measures(table: Table) -> bool:
    """A configurator adds up power and weight too."""
    return all(_A_MEASURE.search(table.title(key)) for key in words.PRICES if key in table.columns)


def whole_table(source: Source, found: list[Table]) -> Table | None:
    """The one that accounts for the other sheets. It is kept with the source, as every step asks."""
    views = vars(source)
    if "whole_table" not in views:
        views["whole_table"] = None
        with suppress(BadInput):
            if len(sheets := quote_sheets(source)) > 1 and is_workbook(source):
                views["whole_table"] = whole_quote(source, sheets, list(map(_proven, found[:MOST_SHEETS])))
    whole: Table | None = views["whole_table"]
    return whole


def _proven_untitled(sheets: Sequence[Sheet]) -> Iterator[Table]:
    """Any table of figures may multiply out. Without known titles, only a total shows it to be a quote."""
    for table in filter(None, (untitled_table(sheet) for sheet in sheets if not sheet.hidden)):
        with suppress(BadInput):
            if (body := tried_body(best := _proven(table), rows_of(best))) and body.sums:
                yield table


def _proven(table: Table) -> Table:
    """Of the readings that multiply out, the one under which the totals hold. The titles' own wins a tie."""
    rows = rows_of(table)
    table = _without_a_priced_term(table, rows)
    if rows and is_mapped(table):
        table = replace(table, columns=named(dict(table.columns), rows))
    own = [
        table.columns.get(key)
        for key in ("quantity", "net_price" if "net_price" in table.columns else "unit_price", "amount")
    ]
    others = [
        x
        for x in other_readings(table, rows)
        if [x.columns.get(key) for key in ("quantity", "unit_price", "amount")] != own
    ]
    readings = [table] * is_mapped(table) + others
    readings += [longer for each in readings for longer in over_the_term(each, rows)]
    if is_mapped(table) and not any(_closing(x, rows) for x in readings):
        readings += _rivals(table, rows)
    if readings[1:] and is_mapped(table) and (missed := _missed_totals(table, rows)):
        # A mistake in the total is no reason to read a part of the price, such as one year's.
        readings = [x for x in readings if x.header != table.header or not _has_other_totals(x, rows, missed)]
    if readings in ([], [table]):
        return table

    def merit(reading: Table) -> tuple[bool, ...]:
        if not (body := tried_body(reading, rows if reading.header == table.header else rows_of(reading))):
            return (False,)
        whole = total_of(body.lines) is not None and not any(x.doubt and not x.explained for x in body.lines)
        paid = not is_list_or_lease(reading, rows)
        is_checked = {"amount", "quantity"} <= {*reading.columns} and any(x.unit_price for x in body.lines)
        return (
            True,
            paid,
            bool(closing_total(body)),
            closing_total(body) in [x for x in body.sums if x.kind != "tax"][-1:],
            whole,
            bool(words.WITHOUT_TAX.search(plain(reading.title("amount")))),
            *(x in reading.columns for x in ("amount", "quantity", "monthly")),
            is_checked or "list_price" in reading.columns,
        )

    return max(readings, key=merit)


def _without_a_priced_term(table: Table, rows: list[Row]) -> Table:
    """A column called "Term" may hold the term's price, and not its months."""
    if "months" not in table.columns:
        return table
    other = replace(table, columns={key: at for key, at in table.columns.items() if key != "months"})
    cells = [table.cell(row, "months") for row in rows]
    is_large = any(x > MAX_MONTHS for cell in cells for x in values_of(cell))
    is_a_multiple = is_large and table.columns["months"] in multiples(other, rows)
    return other if is_a_multiple or any(map(MONEY.fullmatch, cells)) else table


def _missed_totals(table: Table, rows: list[Row]) -> set[Decimal | None]:
    """Where every line of the titles' own reading multiplies out, and only its totals fail."""
    body = (
        tried_body(table, rows) if "amount" in table.columns and not is_list_or_lease(table, rows) else None
    )
    is_sound = body and not closing_total(body) and not any(x.doubt for x in body.lines)
    return {x.amount for x in body.sums} if body and is_sound else set()


def _has_other_totals(table: Table, rows: list[Row], own: set[Decimal | None]) -> bool:
    body = tried_body(table, rows)
    return bool(
        body and closing_total(body) and own.isdisjoint(x.amount for x in body.sums if x.kind != "tax")
    )


def _rivals(table: Table, rows: list[Row]) -> Iterator[Table]:
    """Another column, or an earlier header, must reach a total that the titles' own reading missed."""
    missed = {x.amount for x in body.sums} if (body := tried_body(table, rows)) else set()
    for other in islice(added_up(table, rows), _MOST_RIVALS):
        rival = tried_body(other, rows)
        if rival and closing_total(rival) and (not missed or missed & {x.amount for x in rival.sums}):
            yield other
    if missed and table.above and (earlier := untitled_table(table.sheet)) and earlier.header in table.above:
        yield from [earlier] * bool(_closing(earlier, rows_of(earlier)))
    for at, title in enumerate(table.header.cells[:MOST_COLUMNS]):
        if body and any(x.doubt for x in body.lines) and not missed and key_of(title) == "amount":
            yield with_amounts_in(at, table)


def _closing(table: Table, rows: list[Row]) -> Sum | None:
    return closing_total(body) if (body := tried_body(table, rows)) else None


def _before_tax(table: Table) -> Table:
    """Of prices with tax and without, those without."""
    if not prices_include_tax(table):
        return table
    titles = list(enumerate(map(plain, table.header.cells)))
    net = {
        "amount" if re.search(r"\b(total|amount|importe|monto)\b", title) else "unit_price": at
        for at, title in titles
        if words.WITHOUT_TAX.search(title)
    }
    kept = {key: at for key, at in table.columns.items() if key not in words.PRICES}
    return replace(table, columns=kept | net) if "amount" in net or (net and "quantity" in kept) else table


def prices_include_tax(table: Table) -> bool:
    return any(words.WITH_TAX.search(plain(table.title(key))) for key in words.PRICES)


def likeliest_table(source: Source, name: str | None, found: list[Table] | None = None) -> Table:
    """On the sheet of that name if there is one, even if no header is a known one."""
    every = quote_sheets(source)
    known = {table.sheet.name: table for table in found or price_tables(source)}
    visible = [sheet for sheet in every if not sheet.hidden and sheet.head]
    if not visible:
        raise BadInput(
            source.name,
            say("No table of prices was found in it."),
        )
    named = [sheet for sheet in visible if sheet.name == name]
    if not named and (whole := whole_table(source, list(known.values()))):
        return whole
    sheet = (named or sorted(visible, key=lambda s: (s.name not in known, -len(s.head))))[0]
    return known.get(sheet.name) or untitled_table(sheet) or Table(sheet, _likeliest_header(sheet), {})


def _likeliest_header(sheet: Sheet) -> Row:
    """An item that is taken for the header would be lost, with every row above it."""
    header = max(sheet.head, key=_worded_cells)
    return no_header(sheet) if is_figure(next(filter(None, reversed(header.cells)))) else header


def any_table(source: Source, choices: Choices, found: list[Table] | None = None) -> Table:
    """The table that a person points to, or else the likeliest one."""
    table = likeliest_table(source, choices.sheet, found)
    if choices.header_row not in (None, table.header.number):
        headers = (no_header(table.sheet), *table.sheet.head)
        header = next((row for row in headers if row.number == choices.header_row), None)
        if header is None:
            raise BadInput("header_row", say("That row is empty or too far down to be the header."))
        table = Table(table.sheet, header, {})
    if choices.columns is None:
        return terms[0].table if (terms := commitments(table)) else _as_paid(_proven(table))
    if not all(0 <= column < len(table.header.cells) for column in choices.columns.values()):
        raise BadInput("columns", say("The table has no such column. Choose the columns again."))
    return replace(table, columns=dict(choices.columns))


def _as_paid(table: Table) -> Table:
    rows = rows_of(table)
    for at in [at for at in one_off_columns(table) if at not in table.columns.values()][-1:]:
        table = replace(table, columns={"upfront": at, **table.columns})
    return _before_tax(with_other_charges(after_discounts(table, rows), rows))


def _worded_cells(row: Row) -> int:
    return sum(any(map(str.isalpha, cell)) for cell in row.cells)


def is_mapped(table: Table) -> bool:
    return has_prices(table.columns)
