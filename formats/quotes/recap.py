"""A rental's summary gives its lines again: for a month, for the whole term, or the one-off ones."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate, pairwise

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.prices import agree
from formats.quotes.records import QuoteLine, Span, Sum, sum_of
from formats.quotes.sections import is_bare
from formats.tables import plain

_MOST_TRIED = 40


def _inner_figures(body: Body) -> list[QuoteLine]:
    """All but the last, which is checked as the total."""
    sums = (QuoteLine(x.row, x.label, amount=x.amount) for x in body.sums if x.kind != "tax")
    figures = [*filter(is_bare, body.lines), *(line for line, _ in body.late), *sums]
    return sorted(figures, key=lambda line: line.row)[-_MOST_TRIED:-1]


def drop_recaps(body: Body) -> None:
    """Under lines that pay for the term may stand what a month costs, and what is paid once."""
    items = [x for x in body.lines if x.amount and x.state == "priced" and not is_bare(x)]
    figures = [x for x in _inner_figures(body) if x.amount and items and x.row > items[-1].row]
    monthly, once = sum(map(_a_month_of, items), Decimal(0)), sum_of(x for x in items if not _a_month_of(x))

    def giving(amount: Decimal, label: re.Pattern[str]) -> set[int]:
        return {x.row for x in figures if agree(sum_of([x]), amount) and label.search(plain(x.description))}

    if monthly and (rows := giving(monthly, words.MONTHLY)):
        _drop(body, rows | giving(once, words.ONE_OFF))


def _a_month_of(line: QuoteLine) -> Decimal:
    if line.span:
        return sum_of([line]) / line.span.months if line.span.months > 1 else Decimal(0)
    return (line.quantity or 1) * (line.unit_price or Decimal(0)) * line.explained


def _drop(body: Body, rows: set[int]) -> None:
    """What followed a month's total then follows no total."""
    body.sums = [x for x in body.sums if x.row not in rows]
    end = min((x.row for x in body.sums if x.kind == "total"), default=math.inf)
    freed = [(line, warning) for line, warning in body.late if line.row < end or line.row in rows]
    body.late = [x for x in body.late if x not in freed]
    body.notes = [x for x in body.notes if all(x.number != line.row for line, _ in freed)]
    body.warnings = [x for x in body.warnings if all(x != warning for _, warning in freed)]
    lines = (*body.lines, *(line for line, _ in freed))
    body.lines = sorted((x for x in lines if x.row not in rows), key=lambda line: line.row)


def run_over_the_term(body: Body) -> None:
    """Where a row gives monthly lines' sum for the term, and the quote goes on from that, so do they."""
    first_tax = min((x.row for x in body.sums if x.kind == "tax" and x.amount), default=None)
    for before, recap in pairwise([QuoteLine(0, ""), *_inner_figures(body)]):
        is_a_count = before.amount and words.PERIODS.search(plain(before.description))
        counts = [before] if is_a_count and before.amount == _months(recap, body) else []
        if body.options or not (months := _months(recap, body)) or (first_tax and first_tax < recap.row):
            continue
        for rents in _rents(body, [x for x in body.lines if x.row < recap.row and x not in counts]):
            if agree(sum_of([recap]), months * sum_of(rents), months):
                _lengthen(body, rents, months, recap, {recap.row, *(x.row for x in counts)})
                return


def _months(recap: QuoteLine, body: Body) -> int | None:
    label = plain(recap.description)
    if words.LEASE.search(label) or words.OPTIONAL.search(label):
        return None
    months = words.term_months_of(label) or body.term_months
    return months if months and months > 1 and months >= (body.term_months or 0) else None


def _rents(body: Body, above: list[QuoteLine]) -> Iterator[list[QuoteLine]]:
    """Those that their titles or their subtotal call monthly."""
    lines = [x for x in above if x.amount and x.state == "priced" and (not x.span or x.span.months == 1)]
    titled = [x for x in lines if words.MONTHLY.search(plain(" ".join(x.basis)))]
    ends = [(0, ""), *((x.row, plain(x.label)) for x in body.sums)]
    spans = [(start, end) for (start, _), (end, label) in pairwise(ends) if words.MONTHLY.search(label)]
    yield from filter(None, ([x for x in lines if any(a < x.row < b for a, b in spans)], titled))


def _lengthen(body: Body, rents: list[QuoteLine], months: int, recap: QuoteLine, spent: set[int]) -> None:
    rows = {line.row for line in rents}
    _drop(body, spent | {x.row for x in body.sums if x.row < recap.row and _is_of(x, rents)})
    body.lines = [_for_months(x, months) if x.row in rows else x for x in body.lines]
    if all(x.row in rows or not x.amount for x in body.lines if x.row < recap.row):
        stated = Sum(recap.row, "subtotal", recap.description[:200], recap.amount)
        body.sums = sorted([*body.sums, stated], key=lambda each: each.row)
    body.term_months = months


def _is_of(stated: Sum, rents: list[QuoteLine]) -> bool:
    runs = accumulate(sum_of([x]) for x in reversed(rents) if x.row < stated.row)
    return any(agree(stated.amount or Decimal(0), run, len(rents)) for run in runs)


def _for_months(line: QuoteLine, months: int) -> QuoteLine:
    span = (line.span or Span("month", 1))._replace(months=months)
    return line._replace(amount=sum_of([line]) * months, span=span)
