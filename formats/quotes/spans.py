"""Work out how many months a line's amount pays for, from its rate and its term."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from formats.quotes import words
from formats.quotes.headers import MOST_COLUMNS
from formats.quotes.prices import Prices, agree, is_whole
from formats.quotes.records import PAID_ONCE, QuoteLine, Span
from formats.tables import Row, plain
from tco.units import MAX_MONTHS
from tco.words import say

_HOURS_IN_A_MONTH = tuple(map(Decimal, ("730", "720", "744", "730.5", "732")))
_MOST_FACTORS = 6
USUAL_TERMS = (12, 24, 36, 48, 60)


def with_span(line: QuoteLine, prices: Prices, row: Row, quote_months: int | None) -> QuoteLine:
    """An amount that a rate and a term explain is no longer in doubt."""
    months, monthly = _months(prices, row), prices.of(row, "monthly")
    is_contract = "amount" in line.stated and bool(words.CONTRACT.match(plain(prices.table.title("amount"))))
    line = line._replace(months=months, for_the_contract=is_contract)
    ratio = line.amount / monthly if line.amount and monthly else Decimal(0)
    named = map(words.term_months_of, (line.description, prices.table.title("amount")))
    terms = [months] if months else [*filter(None, (*named, quote_months))]
    terms = terms or [int(ratio)] * (is_whole(ratio) and 1 < ratio <= MAX_MONTHS and ratio != line.quantity)
    count = line.quantity if "quantity" in prices.table.columns else Decimal(1)
    if monthly and line.unit_price is None:
        return _by_the_month(line, monthly, count or Decimal(1), terms)
    if not (line.amount and line.unit_price and count):
        return line
    once = count * line.unit_price
    if not agree(line.amount, once, count):
        factors = _other_figures(prices, row)
        for times, span in _spans(line, terms, line.amount / once, [x / count for x in factors]):
            if agree(line.amount, once * times, span.months * count):
                return line._replace(span=span, doubt="")
        if years := _by_the_year(line.amount, prices, row):
            is_even = len(set(years)) == 1 and agree(years[0], once, count)
            span = Span("year", 12 * len(years))
            return line._replace(span=span, doubt="") if is_even else line._replace(explained=True)
        if monthly and any(agree(monthly, once * x, count) for x in (Decimal(1), *_products_of(factors))):
            return _by_the_month(line, monthly, count, terms)
        # A column may say that the price is for 1 month or 12, and a note elsewhere for how many it is paid.
        paid = [(term, period) for term in terms for period in (1, 12)]
        paid += [(term, period) for term in USUAL_TERMS for period in (1, 12) if period in factors]
        factors += [Decimal(term) / period for term, period in paid]
        products = (Decimal(-1), *_products_of(factors))
        return line._replace(explained=any(agree(line.amount, once * x, count * x) for x in products))
    return line


def _products_of(factors: list[Decimal]) -> Iterator[Decimal]:
    return (Decimal(math.prod(x)) for size in (1, 2) for x in combinations(factors, size))


def _by_the_year(amount: Decimal, prices: Prices, row: Row) -> list[Decimal]:
    """What each year costs, where those add up to the amount."""
    titles = enumerate(prices.table.header.cells[:MOST_COLUMNS])
    years = [prices.number(row.cell(at)) or Decimal(0) for at, x in titles if words.A_YEAR.search(plain(x))]
    return years if years[1:] and agree(amount, sum(years, Decimal(0)), len(years)) else []


def over_its_term(line: QuoteLine) -> QuoteLine:
    """Where a row gives a rate and a term and the quote no total, what it commits to is the whole term."""
    said = " ".join(map(words.without_terms, line.basis))
    if not (line.amount and line.months) or line.span or line.doubt or "amount" in line.stated:
        return line
    if words.HOURLY.search(said):
        return line._replace(amount=line.amount * 730 * line.months, span=Span("hour", line.months))
    if words.MONTHLY.search(said):
        return line._replace(amount=line.amount * line.months, span=Span("month", line.months))
    return line


def paid_once(line: QuoteLine) -> QuoteLine:
    """For one that the quote counts once, whatever the title of its column says."""
    is_titled = not line.span and words.MONTHLY.search(plain(" ".join(line.basis)))
    return line._replace(basis=PAID_ONCE) if is_titled else line


def _other_figures(prices: Prices, row: Row) -> list[Decimal]:
    """Such as days or accelerators, which may multiply the price too. The first column numbers the rows."""
    quiet, taken = replace(prices, ambiguous=[]), {0, *prices.table.columns.values()}
    cells = (cell for at, cell in enumerate(row.cells[:MOST_COLUMNS]) if at not in taken)
    return [x for cell in cells if (x := quiet.number(cell, "quantity")) and x > 0][:_MOST_FACTORS]


def _months(prices: Prices, row: Row) -> int | None:
    cell, number = prices.table.cell(row, "months"), prices.of(row, "months")
    if worded := words.term_months_of(f"{cell} {prices.table.title('months').partition('(')[2]}"):
        return worded
    unit = plain(f"{cell} {prices.table.title('months')}")
    number = number and _in_months(number, unit)
    return min(int(number), MAX_MONTHS) if number and number >= 1 and is_whole(number) else None


def _in_months(number: Decimal, unit: str) -> Decimal | None:
    """A term may be given in hours or years. Days and weeks make no whole months."""
    if re.search(r"\b(months?|mo|mes|meses)\b", unit) or not words.PERIODS.search(unit):
        return number
    if words.HOURLY.search(unit):
        return number / 730
    return number * 12 if re.search(r"\b(years?|yrs?|anos?)\b", unit) else None


def _likely_terms(line: QuoteLine, ratio: Decimal) -> tuple[int, ...]:
    """A contract value may pay for any whole number of months."""
    is_a_term = line.for_the_contract and is_whole(ratio) and 1 < ratio <= MAX_MONTHS
    return (*USUAL_TERMS, int(ratio)) if is_a_term else USUAL_TERMS


def _by_the_month(line: QuoteLine, monthly: Decimal, count: Decimal, terms: list[int]) -> QuoteLine:
    """A monthly column may be for one item or for the whole line."""
    if line.amount is None:
        months = terms[0] if terms else 1
        return line._replace(unit_price=monthly / count, amount=monthly * months, span=Span("month", months))
    for months in terms or (*_likely_terms(line, line.amount / monthly), 1):
        for price in (monthly / count, monthly):
            if agree(line.amount, count * price * months, months):
                return line._replace(unit_price=price, span=Span("month", months), doubt="")
    if not (line.for_the_contract and terms):
        return line
    doubt = say("It states {0} where {1} x {2} is {3}.", line.amount, terms[0], monthly, terms[0] * monthly)
    return line._replace(span=Span("month", terms[0]), doubt=doubt)


def _spans(
    line: QuoteLine, terms: list[int], ratio: Decimal, per_item: list[Decimal]
) -> Iterator[tuple[Decimal, Span]]:
    """Each reading that the line's words allow, with how many times it pays quantity x price."""
    said = " ".join([words.without_terms(line.description), *map(plain, line.basis)])
    sizes = [1]
    if words.PER_ACCELERATOR.search(said):
        sizes += [
            int(n)
            for n in re.findall(r"\b([1-9]\d?) ?(?:x|gpus?\b)", plain(line.description.replace("×", "x")))
        ]
        sizes += [int(n) for x in per_item for n in (x, x * (line.quantity or 1)) if is_whole(n) and n < 100]
    if words.HOURLY.search(said):
        implied = [] if terms or not 1 <= ratio / 730 <= MAX_MONTHS else [round(ratio / 730)]
        for months in (*terms, 1, *implied):
            for size in sizes:
                for hours in _HOURS_IN_A_MONTH:
                    yield hours * months * size, Span("hour" if hours == 730 else "month", months, size)
    for size in sizes:
        if line.months or words.MONTHLY.search(said):
            for months in (*(terms or _likely_terms(line, ratio / size)), 1):
                yield Decimal(months * size), Span("month", months, size)
        if words.YEARLY.search(said):
            for months in terms:
                yield Decimal(months * size) / 12, Span("year", months, size)
