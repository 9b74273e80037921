"""Under monthly lines, a row may give their sum for the whole term, and the quote go on from that."""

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


def run_over_the_term(body: Body) -> None:
    """The lines then pay for the term, as the figures under them do. With none under it, it is the total."""
    figures = sorted(
        [
            *filter(is_bare, body.lines),
            *(line for line, _ in body.late),
            *(QuoteLine(x.row, x.label, amount=x.amount) for x in body.sums if x.kind != "tax"),
        ],
        key=lambda line: line.row,
    )
    first_tax = min((x.row for x in body.sums if x.kind == "tax" and x.amount), default=None)
    for before, recap in list(pairwise([QuoteLine(0, ""), *figures[:-1]]))[-_MOST_TRIED:]:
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
    of_a_month = [x for x in body.sums if x.row < recap.row and _is_of(x, rents)]
    body.sums = [x for x in body.sums if x.row not in spent and x not in of_a_month]
    # What followed a month's total follows no total now.
    end = min((x.row for x in body.sums if x.kind == "total"), default=float("inf"))
    freed = [(line, warning) for line, warning in body.late if line.row < end or line.row in spent]
    body.late = [x for x in body.late if x not in freed]
    body.notes = [x for x in body.notes if all(x.number != line.row for line, _ in freed)]
    body.warnings = [x for x in body.warnings if all(x != warning for _, warning in freed)]
    lines = sorted([*body.lines, *(line for line, _ in freed)], key=lambda line: line.row)
    body.lines = [_for_months(x, months) if x.row in rows else x for x in lines if x.row not in spent]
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
