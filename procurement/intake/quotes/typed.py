"""Lines that a person types beside the page, where the reader missed them or could read nothing."""

from collections.abc import Mapping
from dataclasses import replace

from formats.quotes.attempts import settle
from formats.quotes.finding import any_table
from formats.quotes.reading import rows_of
from formats.quotes.records import Choices, Quote, QuoteLine, is_proven, total_of
from formats.quotes.sources import DocumentSheet, quote_sheets
from formats.source import Source
from formats.tables import Row, Table
from procurement.intake.quotes.answers import AddedLine
from tco.words import say

NO_HEADER = Row(0, [])


def blank_table(source: Source) -> Table | None:
    """For a file in which none could be read."""
    settle(source)
    sheets = quote_sheets(source)
    is_blank = sheets and all(isinstance(sheet, DocumentSheet) and not sheet.head for sheet in sheets)
    return Table(sheets[0], NO_HEADER, {}) if is_blank else None


def table_in(source: Source, choices: Choices) -> Table:
    return blank_table(source) or any_table(source, choices)


def blank_quote() -> Quote:
    return Quote(format="document", items=(), total=None, currency=None, header=NO_HEADER, columns={})


def with_added(quote: Quote, table: Table, added: Mapping[int, AddedLine], currency: str | None) -> Quote:
    """A gap to the quote's total is settled by lines that close it to the cent."""
    if not added:
        return quote
    last_row = max((row.number for row in rows_of(table)), default=table.header.number)
    last_row = max([last_row, *(line.row for line in quote.items)])
    currency = quote.currency or currency
    lines = (
        *quote.items,
        *(
            QuoteLine(
                last_row + at,
                x.description,
                x.quantity,
                x.unit_price,
                x.quantity * x.unit_price,
                currency,
                typed=True,
            )
            for at, x in sorted(added.items())
        ),
    )
    total = total_of(lines) if quote.total is not None or not quote.items else None
    quote = replace(quote, items=lines, total=total, currency=currency)
    closing = quote.totals[-1].amount if quote.totals else None
    tax = sum(each.amount or 0 for each in quote.taxes)
    if total is not None and closing in (total, total + tax) and not quote.reconciled:
        warnings = tuple(text for text in quote.warnings if text not in quote.gaps)
        left = tuple(text for text in quote.differences if text not in quote.gaps)
        return replace(quote, reconciled=is_proven(lines, left), differences=left, warnings=warnings)
    if quote.reconciled:
        beyond = say(
            "The quote's total held without the lines that you added. Check that it doesn't count them "
            "already."
        )
        return replace(quote, reconciled=False, differences=(*quote.differences, beyond))
    return quote
