"""A document can be laid out in several ways. The first whose own sums hold is its reading."""

from collections.abc import Iterator
from contextlib import suppress

from formats.documents.mail import is_mail
from formats.documents.pages import page_format
from formats.quotes.finding import price_tables
from formats.quotes.reader import read_sheets
from formats.quotes.records import Choices, Quote, sum_of
from formats.quotes.sources import (
    DocumentSheet,
    as_ledgers,
    from_pictures,
    is_document,
    mail_in,
    quote_sheets,
    use_sheets,
)
from formats.source import Source
from formats.tables import is_workbook
from tco.problems import BadInput

_NOTHING_CHOSEN = Choices()


def is_quote(source: Source) -> bool:
    """Every workbook or lone document that no other reader took, so that its refusal says what is missing."""
    if source.in_a_set and page_format(source) == "picture":
        return False
    if is_workbook(source) or (is_document(source) and not source.in_a_set):
        return True
    settle(source)
    return bool(price_tables(source))


def read_quote(source: Source, choices: Choices = _NOTHING_CHOSEN) -> Quote:
    settled = settle(source)
    return settled if settled and choices == _NOTHING_CHOSEN else read_sheets(source, choices)


def settle(source: Source) -> Quote | None:
    """Leaves the source with its best sheets. Gives their reading, if choosing took one."""
    views = vars(source)
    if "settled" not in views:
        views["settled"] = None
        with suppress(BadInput):  # Reading it gives the cause.
            views["settled"] = None if is_workbook(source) else _best(source)
    found: Quote | None = views["settled"]
    return found


def _best(source: Source) -> Quote | None:
    if is_mail(source):
        for attachment in mail_in(source).attachments:
            settle(attachment)
        use_sheets(source, None)
    sheets, best = quote_sheets(source), _tried(source)
    # A mail's attachments are settled already, and a CSV file's columns are certain.
    is_own = all(x.file == source.name and not (best and x.separator) for x in sheets)
    if not is_own or (best and not _falls_short(best)):
        return best
    for sheet in _other_ways(source):
        use_sheets(source, [sheet])
        quote = _tried(source)
        if quote and _is_proven(quote):
            return quote
        if quote and not best and not sheet.is_ledger:
            sheets, best = [sheet], quote
    use_sheets(source, sheets)
    return best


def _other_ways(source: Source) -> Iterator[DocumentSheet]:
    yield from as_ledgers(source)
    with suppress(BadInput):  # Without OCR, or past its limit, the file's own text stands.
        yield from from_pictures(source)


def _tried(source: Source) -> Quote | None:
    with suppress(BadInput):
        return read_sheets(source, _NOTHING_CHOSEN)
    return None


def _falls_short(quote: Quote) -> bool:
    """Lines may have been missed. Any other doubt is about what they mean, and no layout settles that."""
    is_asked = any(question.key in ("alternative", "decimal_mark") for question in quote.questions)
    return bool(quote.gaps or not quote.totals or quote.total is None) and not is_asked


def _is_proven(quote: Quote) -> bool:
    """A lone figure that is given twice proves nothing."""
    priced = [line for line in quote.items if sum_of([line])]
    is_itemised = len(priced) > 1 or any(line.quantity and line.unit_price for line in priced)
    return bool(quote.reconciled and quote.total and is_itemised)
