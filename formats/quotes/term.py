"""A rental's total for its whole term, which pays some of the lines many times."""

import math
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from typing import Literal, NamedTuple

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.charges import bodies_of
from formats.quotes.holding import holds
from formats.quotes.prices import Prices, agree
from formats.quotes.reading import around
from formats.quotes.records import QuoteLine, Span, Sum, sum_of
from formats.quotes.sections import is_bare
from formats.quotes.spans import USUAL_TERMS, paid_once
from formats.quotes.summary import gap_to, in_sentences, labelled_sums, size_of, stacked
from formats.tables import Row, plain
from tco.problems import BadInput
from tco.words import say

_MOST_TRIED = 4
_ANY_TERM = range(2, 61)


class Term(NamedTuple):
    """A total that pays some of the lines many times."""

    total: Sum | None
    rows: set[int]
    every: Literal["month", "year"] = "month"
    times: int = 1
    later: tuple[Sum, ...] = ()
    """The whole term's tax, and the total with it."""

    @property
    def months(self) -> int:
        return self.times * (12 if self.every == "year" else 1)

    def of(self, line: QuoteLine) -> QuoteLine:
        if not line.amount or not self.rows:
            return line
        if line.row not in self.rows:
            return paid_once(line)
        span = (line.span or Span(self.every, 1))._replace(months=self.months)
        return line._replace(amount=line.amount * self.times, span=span)


def read_over_the_term(prices: Prices, rows: list[Row]) -> tuple[list[Body], Term | None, list[str]]:
    """With any gap to such a total. The lines are proven without it, as the other totals are for a month."""
    bodies = bodies_of(prices, rows)
    held = {x.row for x in bodies[0].sums if holds(x, bodies[0].lines, bodies[0].sums)}
    stated = bodies[0].term_months
    figures = [row for row in rows if sum(map(prices.is_number, row.cells)) == 1 or not any(row.cells[1:])]
    above = around(prices.table)
    totals = list(labelled_sums(prices, [*above, *stacked(prices, above), *figures]))
    totals += [
        x
        for x in in_sentences(prices, [*above, *bodies[0].notes])
        if all(x.amount != y.amount for y in totals)
    ]
    lengthened = sum_of(x for x in bodies[0].lines if x.span and x.span.months > 1)
    totals = [x for x in totals if x.row not in held and size_of(x) > lengthened and _may_span(x, bodies)]
    for total in sorted(totals, key=lambda each: -(each.amount or 0))[:_MOST_TRIED]:
        with suppress(BadInput):  # It was the only line.
            if recapped := _under_a_recap(total, prices, rows, bodies[0]):
                return recapped
            others = [row for row in rows if row.number != total.row]
            without = bodies if len(others) == len(rows) else bodies_of(prices, others)
            if term := _term(total, without, stated):
                return without, term, []
    return _unproven_term(prices, rows, bodies, totals)


def _unproven_term(
    prices: Prices, rows: list[Row], bodies: list[Body], totals: list[Sum]
) -> tuple[list[Body], Term | None, list[str]]:
    """A rental commits to its whole term, even if it only adds up a month or its total is wrong."""
    body = bodies[0]
    if not _adds_up_a_month(body):
        return bodies, None, []
    large = [x for x in totals if size_of(x) > 2 * sum_of(y for y in body.lines if y.row != x.row)]
    months = body.term_months or next(filter(None, (words.term_months_of(x.label) for x in large)), None)
    if not months or any(x.kind == "tax" and x.row > total.row > 0 for x in body.sums for total in large):
        checked = {0, *(x.row for each in bodies for x in each.sums)}
        missed = (x for x in large if x.row not in checked)
        return bodies, None, [gap_to(x, sum_of(y for y in body.lines if y.row != x.row)) for x in missed]
    if large and sum_of(x for x in body.lines if all(x.row != total.row for total in large)):
        bodies = bodies_of(prices, [row for row in rows if all(row.number != x.row for x in large)])
    rents = {x.row for x in bodies[0].lines if words.MONTHLY.search(plain(" ".join(x.basis)))}
    end = max((x.row for x in bodies[0].sums if words.MONTHLY.search(plain(x.label))), default=math.inf)
    doubt = say("The month's total does not count it. If it is paid once, say so.")
    bodies[0].lines = [
        x._replace(doubt=x.doubt or doubt) if x.row in rents and x.row > end else x for x in bodies[0].lines
    ]
    term = Term(max(large, key=size_of, default=None), rents, "month", months)
    whole = sum_of([*map(term.of, bodies[0].lines), *(x for each in bodies[1:] for x in each.lines)])
    return bodies, term, [gap_to(x, whole) for x in large]


def _adds_up_a_month(body: Body) -> bool:
    """Not where a total for the term already holds, as it does when the quantities count months."""
    rents = [x for x in body.lines if words.MONTHLY.search(plain(" ".join(x.basis)))]
    labels = [plain(x.label) for x in body.sums if holds(x, body.lines, body.sums)]
    if any(x.span and x.span.months > 1 for x in body.lines) or any(map(words.CONTRACT.match, labels)):
        return False
    if any(map(words.term_months_of, labels)):
        return False
    is_called_so = words.MONTHLY.search(" ".join([plain(body.prices.table.title("amount")), *labels]))
    may_count_months = body.term_months and any(not (x.quantity or 1) % body.term_months for x in rents)
    return bool(rents and (is_called_so or not may_count_months))


def _under_a_recap(
    total: Sum, prices: Prices, rows: list[Row], body: Body
) -> tuple[list[Body], Term, list[str]] | None:
    """A closing summary may give the term's rent and the one-off charges again, then add the tax."""
    last_item = max((x.row for x in body.lines if not is_bare(x)), default=total.row)
    start = min((x.row for x in body.lines if last_item < x.row < total.row), default=total.row)
    taxes = [x for x in body.sums if x.row > total.row and x.kind == "tax" and x.amount]
    if last_item >= total.row or not (taxes or start < total.row) or body.lines[-1].row > total.row:
        return None
    bodies = bodies_of(prices, [row for row in rows if row.number < start])
    if not (term := _term(total, bodies, body.term_months)):
        return None
    gross = size_of(total) + sum(map(size_of, taxes))
    later = [x for x in body.sums if x.row > total.row and x.amount == gross]
    return bodies, term._replace(later=(*taxes, *later)), []


def _may_span(total: Sum, bodies: list[Body]) -> bool:
    label = plain(total.label)
    if words.LEASE.search(label) or words.OPTIONAL.search(label) or any(bodies[0].options.values()):
        return False
    is_total = (bodies[0].term_months or bodies[1:]) and words.TOTAL.search(label)
    return bool(is_total or words.CONTRACT.match(label) or words.term_months_of(label))


def _term(total: Sum, bodies: list[Body], stated: int | None) -> Term | None:
    label, body = plain(total.label), bodies[0]
    named = words.term_months_of(label)
    if named and stated and named < stated:
        return None  # such as the first year's
    terms = [named or stated] if named or stated else USUAL_TERMS if words.CONTRACT.match(label) else []
    whole = sum((sum_of(each.lines) for each in bodies), Decimal(0))
    tax = sum((x.amount or 0 for each in bodies for x in each.sums if x.kind == "tax"), Decimal(0))
    rents = [x for x in body.lines if x.amount and x.state == "priced" and (not x.span or x.span.months == 1)]
    said = [x for x in rents if words.MONTHLY.search(plain(" ".join(x.stated.values())))]
    # One line among the monthly ones may be paid once, whatever it is called.
    titled = [x for x in rents if words.MONTHLY.search(plain(" ".join(x.basis)))]
    ends = [(0, ""), *((x.row, plain(x.label)) for x in body.sums)]
    spans = [(start, end) for (start, _), (end, label) in pairwise(ends) if words.MONTHLY.search(label)]
    summed = [x for x in rents if any(start < x.row < end for start, end in spans)]
    choices = [rents, said, titled, summed, *([x for x in rents if x is not once] for once in rents[-40:])]
    choices += ([x for x in rents if start < x.row < end] for (start, _), (end, _) in pairwise(ends))
    for lines in filter(None, choices):
        rows = {line.row for line in lines}
        is_open = terms is USUAL_TERMS and lines in (said, titled, summed)
        for months in filter(None, [*terms, *_ANY_TERM] if is_open else terms):
            ways = [Term(total, rows, "month", months)]
            ways += [Term(total, rows, "year", months // 12)] * (months > 12 and not months % 12)
            for term in ways:
                net = whole + sum_of(lines) * (term.times - 1)
                sums = (net, net + tax * net / whole) if whole else ()
                if term.times > 1 and any(agree(total.amount or Decimal(0), x, term.times) for x in sums):
                    return term
    is_both = bodies[1:] and any(agree(total.amount or Decimal(0), x) for x in (whole, whole + tax))
    return Term(total, set()) if is_both else None
