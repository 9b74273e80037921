"""A rental's summary gives its lines again: for a month, for the whole term, or the one-off ones."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate, pairwise

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.heading import TERM
from formats.quotes.prices import agree
from formats.quotes.records import QuoteLine, Span, Sum, sum_of
from formats.quotes.sections import is_bare
from formats.quotes.spans import paid_once
from formats.tables import plain
from tco.units import MAX_MONTHS

_MOST_TRIED = 40


def _figures(body: Body) -> list[QuoteLine]:
    """The last is the total, if there is one."""
    sums = (QuoteLine(x.row, x.label, amount=x.amount) for x in body.sums if x.kind != "tax")
    figures = [*filter(is_bare, body.lines), *(line for line, _ in body.late), *sums]
    return sorted(figures, key=lambda line: line.row)[-_MOST_TRIED:]


def drop_recaps(body: Body) -> None:
    """Under lines that pay for the term may stand what a month costs, and what is paid once."""
    items = [x for x in body.lines if x.amount and x.state == "priced" and not is_bare(x)]
    figures = [x for x in _figures(body)[:-1] if x.amount and items and x.row > items[-1].row]
    monthly, once = sum(map(_a_month_of, items), Decimal(0)), sum_of(x for x in items if not _a_month_of(x))

    def giving(amount: Decimal, label: re.Pattern[str]) -> set[int]:
        return {x.row for x in figures if agree(sum_of([x]), amount) and label.search(plain(x.description))}

    if monthly and (rows := giving(monthly, words.MONTHLY)):
        is_longer = sum_of(items) > 12 * monthly + once
        _drop(body, rows | giving(once, words.ONE_OFF) | giving(12 * monthly * is_longer, words.YEARLY))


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


def mark_one_offs(body: Body) -> None:
    """A second table may have lost its own header, and its total says that it is paid once."""
    for start, end in zip([0, *(x.row for x in body.sums)], body.sums, strict=False):
        own = [x for x in body.lines if start < x.row < end.row]
        if (
            words.ONE_OFF.search(plain(end.label))
            and not _names_a_month(end.label)
            and sum_of(own) == end.amount
        ):
            body.lines = [paid_once(x) if x in own else x for x in body.lines]


def part_by_period(body: Body) -> None:
    """Monthly and one-off lines may share a table. A month's sum shows which are which."""
    figures = _figures(body)
    named = [x for x in figures if x.amount and _names_a_month(x.description) and not _counts_months(x)]
    if len(named) != 1 or body.options or any(x.span and x.span.months > 1 for x in body.lines):
        return
    month, counts = named[0], list(filter(_counts_months, figures))
    lines = sorted([*body.lines, *(line for line, _ in body.late)], key=lambda line: line.row)
    lines = [x for x in lines if sum_of([x]) and x not in (month, *counts)]
    parts = _parts([x for x in lines if x.row < month.row])
    rents = next((x for x in parts if agree(sum_of([month]), sum_of(x), len(x))), [])
    body.lines = [
        x._replace(basis=("month", *x.basis)) if x in rents and not _has_a_period(x) else x
        for x in body.lines
    ]
    # Only a total for the term tells that the lines under the month's sum are paid once.
    large = [x for x in figures if x.row > month.row and sum_of([x]) > 2 * sum_of(rents)]
    end = max([month.row, *(x.row for x in large)])
    once, recaps = list[QuoteLine](), list[QuoteLine]()
    for line in sorted([*lines, *(x for x in figures if x not in lines)], key=lambda line: line.row):
        if line in figures and once and line.row > month.row and line.amount == sum_of(once):
            recaps.append(line)
        elif line in lines and line.row < end and line not in (*rents, *large):
            once.append(line)
    is_taxed = any(x.kind == "tax" and x.amount and x.row < y.row for x in body.sums for y in large[:1])
    months = _term_months(body, large, counts, sum_of(rents), sum_of(once)) if rents else None
    if not (rents and once) or is_taxed or (once[0].row > month.row and not months):
        return
    recaps += [x for x in large[:-1] if months and agree(sum_of([x]), months * sum_of(rents), months)]
    _drop(body, {x.row for x in (month, *counts, *recaps)})
    marked = {x.row: paid_once(x) for x in once} | {x.row: _for_months(x, months or 1) for x in rents}
    body.lines, body.term_months = [marked.get(x.row, x) for x in body.lines], months


def _has_a_period(line: QuoteLine) -> bool:
    said = plain(" ".join(line.basis))
    return bool(line.span or words.MONTHLY.search(said) or words.HOURLY.search(said))


def _names_a_month(label: str) -> bool:
    return bool(words.MONTHLY.search(plain(label)) and not words.term_months_of(label))


def _counts_months(figure: QuoteLine) -> bool:
    is_called_so = re.fullmatch(
        f"({TERM})( in| en| em)? (months|meses)|months|meses", plain(figure.description)
    )
    return bool(is_called_so and figure.amount in range(1, MAX_MONTHS + 1))


def _parts(lines: list[QuoteLine]) -> Iterator[list[QuoteLine]]:
    """Those that may be the monthly ones: by their words, or the first or the last few."""
    said = [(x, plain(" ".join([*x.stated.values(), x.group]))) for x in lines]
    yield [x for x, text in said if words.MONTHLY.search(text)]
    yield [x for x, text in said if not words.ONE_OFF.search(text)]
    yield from (lines[:count] for count in range(len(lines), 0, -1))
    yield from (lines[start:] for start in range(1, len(lines)))


def _term_months(
    body: Body, later: list[QuoteLine], counts: list[QuoteLine], monthly: Decimal, once: Decimal
) -> int | None:
    """As it is stated, or else as the contract's value shows it."""
    shown = ((sum_of([x]) - once) / monthly for x in later if words.CONTRACT.match(plain(x.description)))
    found = (
        body.term_months,
        *(int(sum_of([x])) for x in counts),
        *(words.term_months_of(x.description) for x in later),
        *(int(x) for x in shown if x in range(2, MAX_MONTHS + 1)),
    )
    return next(filter(None, found), None)


def run_over_the_term(body: Body) -> None:
    """Where a row gives monthly lines' sum for the term, and the quote goes on from that, so do they."""
    first_tax = min((x.row for x in body.sums if x.kind == "tax" and x.amount), default=None)
    for before, recap in pairwise([QuoteLine(0, ""), *_figures(body)[:-1]]):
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
    body.lines = [_for_months(x, months) if x.row in rows else paid_once(x) for x in body.lines]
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
