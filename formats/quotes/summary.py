"""Totals that are no plain sum under the table: one for the whole term, and one that stands above it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Literal, NamedTuple

from formats.fields import printable
from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.charges import bodies_of
from formats.quotes.holding import closing_total
from formats.quotes.prices import Prices, agree
from formats.quotes.reading import around
from formats.quotes.records import QuoteLine, Span, Sum, sum_of
from formats.quotes.spans import USUAL_TERMS
from formats.tables import Row, plain
from tco.problems import BadInput
from tco.words import say

_MOST_TRIED = 4
_MONEY = re.compile(r"[$€£]|[A-Z]{3}|\d[.,]\d\d|\d{4}").search


class Term(NamedTuple):
    """A total that pays some of the lines many times."""

    total: Sum
    rows: set[int]
    every: Literal["month", "year"] = "month"
    times: int = 1

    @property
    def months(self) -> int:
        return self.times * (12 if self.every == "year" else 1)

    def of(self, line: QuoteLine) -> QuoteLine:
        if line.row not in self.rows or not line.amount:
            return line
        span = (line.span or Span(self.every, 1))._replace(months=self.months)
        return line._replace(amount=line.amount * self.times, span=span)


def _labelled(prices: Prices, rows: list[Row]) -> Iterator[Sum]:
    """Each label that has a sum of money after it."""
    quiet = replace(prices, ambiguous=[])
    for row in rows:
        cells = list(filter(None, row.cells))
        if len(cells) == 2 and quiet.is_number(cells[0]):
            cells.reverse()  # The amounts stand left of the descriptions.
        for cell, following in zip(cells, [*cells[1:], ""], strict=False):
            written = words.LABELLED_MONEY.fullmatch(cell.removesuffix("."))
            label, figure = written.groups() if written else (cell, following)
            is_money = not quiet.is_number(label) and "%" not in figure and _MONEY(figure)
            if is_money and (amount := quiet.number(figure)):
                yield Sum(row.number, "total", printable(label)[:200], amount)


def read_over_the_term(prices: Prices, rows: list[Row]) -> tuple[list[Body], Term | None, list[str]]:
    """With any gap to such a total. The lines are proven without it, as the other totals are for a month."""
    bodies = bodies_of(prices, rows)
    closing, stated = closing_total(bodies[0]), bodies[0].term_months
    figures = [row for row in rows if sum(map(prices.is_number, row.cells)) == 1 or not any(row.cells[1:])]
    totals = [*_labelled(prices, around(prices.table)), *_labelled(prices, figures)]
    totals = [x for x in totals if not (closing and x.row == closing.row) and _may_span(x, bodies)]
    for total in sorted(totals, key=lambda each: -(each.amount or 0))[:_MOST_TRIED]:
        with suppress(BadInput):  # It was the only line.
            others = [row for row in rows if row.number != total.row]
            without = bodies if len(others) == len(rows) else bodies_of(prices, others)
            if term := _term(total, without, stated):
                return without, term, []
    body, titles = bodies[0], plain(" ".join(map(prices.table.title, words.PRICES)))
    is_monthly = words.MONTHLY.search(titles) and not any(x.span and x.span.months > 1 for x in body.lines)
    checked = {0, *(x.row for each in bodies for x in each.sums)}
    missed = [(x, sum_of(y for y in body.lines if y.row != x.row)) for x in totals if x.row not in checked]
    return bodies, None, [_gap(x, whole) for x, whole in missed if is_monthly and (x.amount or 0) > 2 * whole]


def _gap(total: Sum, whole: Decimal) -> str:
    return say("“{0}” is stated as {1}, but the lines add up to {2}.", total.label, total.amount, whole)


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
    choices = [rents, said, titled, *([x for x in rents if x is not once] for once in rents[-40:])]
    for lines in filter(None, choices):
        rows = {line.row for line in lines}
        for months in filter(None, terms):
            ways = [Term(total, rows, "month", months)]
            ways += [Term(total, rows, "year", months // 12)] * (months > 12 and not months % 12)
            for term in ways:
                net = whole + sum_of(lines) * (term.times - 1)
                sums = (net, net + tax * net / whole) if whole else ()
                if term.times > 1 and any(agree(total.amount or Decimal(0), x, term.times) for x in sums):
                    return term
    is_both = bodies[1:] and any(agree(total.amount or Decimal(0), x) for x in (whole, whole + tax))
    return Term(total, set()) if is_both else None


def total_above(prices: Prices, lines: list[QuoteLine], sums: list[Sum]) -> tuple[Sum | None, list[str]]:
    """For a table that has no total of its own: the one in the summary, and any gap to it."""
    stated = list(_labelled(prices, around(prices.table)))
    totals = [x for x in stated if _is_the_total(plain(x.label))]
    if not totals or any(x.kind == "total" for x in sums):
        return None, []
    total, whole = max(totals, key=lambda each: each.amount or 0), sum_of(lines)
    above = [x.amount or Decimal(0) for x in stated if words.names_a_tax(plain(x.label))]
    below = [x.amount or Decimal(0) for x in sums if x.kind == "tax"]
    if any(agree(total.amount or Decimal(0), whole + sum(tax), len(lines)) for tax in ([], above, below)):
        return total, []
    return total, [_gap(total, whole)]


def _is_the_total(label: str) -> bool:
    """Not the total of something else, such as power or list prices."""
    named = re.fullmatch(
        r"((grand|gran|sub|net|order|quote|quotation|estimated?|price|amount|value|due|valor|importe|precio"
        r"|monto|preco|geral|general|a pagar|usd|mxn|brl|eur) ?|(total) ?)+",
        label,
    )
    return bool(named and named[3])
