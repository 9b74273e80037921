"""What the clouds' calculators mean by their columns, where it is not what a quote would mean."""

import re
from collections.abc import Sequence
from decimal import Decimal

from formats.quotes import words
from formats.quotes.prices import Prices
from formats.quotes.records import QuoteLine, Span
from formats.tables import Row, Table, plain
from tco.units import HOURS_PER_MONTH
from tco.words import say

_GOOGLE = {"name", "quantity", "region", "service id", "sku"}
_AWS = {"upfront", "monthly", "first 12 months total", "configuration summary"}


def as_meant(line: QuoteLine, prices: Prices, row: Row) -> QuoteLine:
    if not (prices.table.columns.keys() & {"part", "upfront"}):
        return line
    titles = list(map(plain, prices.table.header.cells[:20]))
    if _GOOGLE.issubset(titles):
        return _month_of_use(line)
    if _AWS.issubset(titles) and (upfront := prices.of(row, "upfront")):
        return _reservation(line, upfront, row.cell(titles.index("configuration summary")))
    return line


def notes_on(table: Table, lines: Sequence[QuoteLine]) -> list[str]:
    summary = (plain(cell) for row in table.above for cell in row.cells[:20])
    is_aws = _AWS.issubset(map(plain, table.header.cells[:20])) or "total 12 months cost" in summary
    is_monthly = is_aws and not any(line.upfront_share for line in lines)
    return [
        say("The total is for one month. The estimate also gives one for its first 12 months.")
    ] * is_monthly


def mixed_periods(lines: Sequence[QuoteLine]) -> list[str]:
    is_mixed = len({bool(line.upfront_share) for line in lines if line.amount}) > 1
    return [say("The total adds a reservation's whole term to one month of the other lines.")] * is_mixed


def _month_of_use(line: QuoteLine) -> QuoteLine:
    """Google's amount is for a month, and its quantity is that month's use: 5,840 is 8 GPUs for 730 hours."""
    hours, said = line.quantity, plain(line.description)
    line = line._replace(quantity=None, unit_price=None, span=Span("month", 1), doubt="")
    if not (hours and line.amount and re.search(r"\b(gpus?|core|ram)\b", said)):
        return line
    if not hours % HOURS_PER_MONTH:
        return line._replace(quantity=hours // HOURS_PER_MONTH)
    doubt = say("It is for {0} hours of use, which are not whole months. Check its quantity.", hours)
    return line._replace(doubt=doubt)


def _reservation(line: QuoteLine, upfront: Decimal, configuration: str) -> QuoteLine:
    """AWS's up-front sum is for the whole term. Without a term it stays flagged, as it can't be spread."""
    plans = [part for part in re.split(r"[()]", configuration) if words.PREPAID.search(plain(part))]
    terms = set(filter(None, map(words.term_months_of, plans)))
    if len(terms) != 1 or line.amount is None or line.amount < 0 or upfront < 0:
        return line
    months = terms.pop()
    whole = upfront + line.amount * months
    line = line._replace(amount=whole, unit_price=whole / months, upfront_share=upfront / whole, doubt="")
    return line._replace(months=months, span=Span("month", months))
