"""Totals that are no plain sum under the table: one for the whole term, and one that stands above it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, pairwise
from typing import Literal, NamedTuple

from formats.fields import printable
from formats.quotes import prose, words
from formats.quotes.body import Body
from formats.quotes.charges import bodies_of
from formats.quotes.currencies import MONEY
from formats.quotes.headers import has_prices, keys_in
from formats.quotes.holding import holds
from formats.quotes.prices import Prices, agree
from formats.quotes.reading import around
from formats.quotes.records import QuoteLine, Span, Sum, sum_of
from formats.quotes.sections import is_bare
from formats.quotes.spans import USUAL_TERMS
from formats.tables import Row, plain
from tco.problems import BadInput
from tco.words import say

_MOST_TRIED = 4
_MOST_CHARGES = 6
_ANY_TERM = range(2, 61)
_NEAR = Decimal("0.5")
_MONEY = re.compile(r"[$€£]|[A-Z]{3}|\d[.,]\d\d|\d{4}").search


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
        figures = [quiet.number(x) for x in cells[1:] if "%" not in x]
        if len(figures) == 3 and figures[0] and figures[1] and figures[0] - abs(figures[1]) == figures[2]:
            cells = [cells[0], cells[-1]]  # What is left of the list price after the discount.
        for cell, following in zip(cells, [*cells[1:], ""], strict=False):
            written = words.LABELLED_MONEY.fullmatch(cell.removesuffix("."))
            label, figure = written.groups() if written else (cell, following)
            is_money = not quiet.is_number(label) and "%" not in figure
            is_money = is_money and bool(_MONEY(figure) or words.CARRIAGE.fullmatch(plain(label[:40])))
            if is_money and (amount := quiet.number(figure)):
                yield Sum(row.number, "total", printable(label)[:200], amount)


def read_over_the_term(prices: Prices, rows: list[Row]) -> tuple[list[Body], Term | None, list[str]]:
    """With any gap to such a total. The lines are proven without it, as the other totals are for a month."""
    bodies = bodies_of(prices, rows)
    held = {x.row for x in bodies[0].sums if holds(x, bodies[0].lines, bodies[0].sums)}
    stated = bodies[0].term_months
    figures = [row for row in rows if sum(map(prices.is_number, row.cells)) == 1 or not any(row.cells[1:])]
    above = around(prices.table)
    totals = list(_labelled(prices, [*above, *_stacked(prices, above), *figures]))
    totals += [
        x
        for x in _in_sentences(prices, [*above, *bodies[0].notes])
        if all(x.amount != y.amount for y in totals)
    ]
    totals = [x for x in totals if x.row not in held and _may_span(x, bodies)]
    for total in sorted(totals, key=lambda each: -(each.amount or 0))[:_MOST_TRIED]:
        with suppress(BadInput):  # It was the only line.
            if recapped := _under_a_recap(total, prices, rows, bodies[0]):
                return recapped
            others = [row for row in rows if row.number != total.row]
            without = bodies if len(others) == len(rows) else bodies_of(prices, others)
            if term := _term(total, without, stated):
                return without, term, []
    body, titles = bodies[0], plain(" ".join(map(prices.table.title, words.PRICES)))
    is_monthly = words.MONTHLY.search(titles) and not any(x.span and x.span.months > 1 for x in body.lines)
    checked = {0, *(x.row for each in bodies for x in each.sums)}
    missed = [(x, sum_of(y for y in body.lines if y.row != x.row)) for x in totals if x.row not in checked]
    gaps = [_gap(x, whole) for x, whole in missed if is_monthly and (x.amount or 0) > 2 * whole]
    # What a quote with a term commits to is the whole term, even if it only adds up a month.
    rents = {x.row for x in body.lines if bodies[1:] or _is_monthly(x)}
    is_summed = bodies[1:] or any(x.kind != "tax" for x in body.sums)
    if rents and is_summed and is_monthly and stated and not gaps:
        return bodies, Term(None, rents, "month", stated), []
    return bodies, None, gaps


def _is_monthly(line: QuoteLine) -> bool:
    basis, said = plain(" ".join(line.basis)), plain(f"{line.description} {line.group}")
    is_once = words.ONE_OFF.match(said) or words.ONCE.search(f"{said} {basis}")
    return bool(words.MONTHLY.search(basis) and not is_once)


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
    gross = _size(total) + sum(map(_size, taxes))
    later = [x for x in body.sums if x.row > total.row and x.amount == gross]
    return bodies, term._replace(later=(*taxes, *later)), []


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


def totals_in(prices: Prices, rows: list[Row]) -> list[Sum]:
    """With its label before it, or over it among the quote's number and date."""
    labelled = _labelled(prices, [*rows, *_stacked(prices, rows)])
    return [x for x in labelled if words.is_the_total(plain(x.label))]


def _stacked(prices: Prices, rows: list[Row]) -> list[Row]:
    return [
        Row(under.number, [label, figure])
        for over, under in pairwise(rows)
        if len(over.cells) == len(under.cells) and not any(map(prices.is_number, over.cells))
        for label, figure in zip(over.cells, under.cells, strict=True)
        if words.CONTRACT.match(plain(label))
        or (MONEY.fullmatch(figure) and not has_prices(keys_in(over.cells)))
    ]


def _in_sentences(prices: Prices, rows: list[Row]) -> Iterator[Sum]:
    """Each sum that a sentence calls a total, with the words before it."""
    quiet = replace(prices, ambiguous=[])
    cells = (cell[:1000] for row in rows for cell in row.cells if " " in cell and MONEY.search(cell[:1000]))
    for sentence in (sentence for cell in cells for sentence in prose.sentences(cell)):
        start = 0
        for money in MONEY.finditer(sentence):
            label, start = sentence[start : money.start()].strip(" ,:"), money.end()
            after = re.split(r"[,.;\d]", sentence[start:])[0]
            label = after.strip() if words.CONTRACT.match(plain(after)) else label
            if prose.SUM.search(said := plain(label)) and not (
                words.LIST.search(said) or words.OFF.search(said)
            ):
                yield Sum(0, "total", printable(label)[-200:], quiet.number(money[0]))


def total_above(prices: Prices, lines: list[QuoteLine], sums: list[Sum]) -> tuple[Sum | None, list[str]]:
    """The one in the summary, if the table has none of its own, and any gap to it."""
    stated = list(_labelled(prices, around(prices.table)))
    totals = totals_in(prices, around(prices.table))
    if not totals and all(x.kind == "tax" for x in sums):
        totals = [
            x
            for x in _in_sentences(prices, around(prices.table))
            if sum_of(lines) / 2 < (x.amount or 0) < 2 * sum_of(lines)
        ]
    if own := [x.amount for x in sums if x.kind == "total" and x.amount][-1:]:
        # One far from the table's own is of something else, such as a month or another currency.
        known = {sum_of(lines), *(x.amount for x in sums), *(x.amount for x in lines)}
        near = [x for x in totals if abs((x.amount or 0) / own[0] - 1) < _NEAR and x.amount not in known]
        return None, [_gap(x, sum_of(lines)) for x in near[:1] if not _holds_above(x, stated, lines, sums)]
    if not totals:
        return None, []
    total = max(totals, key=lambda each: each.amount or 0)
    return total, [] if _holds_above(total, stated, lines, sums) else [_gap(total, sum_of(lines))]


def leave_out_the_rest(body: Body) -> list[str]:
    """What follows the price of the whole quote is outside it. Only a person can say whether it is wanted."""
    stated = list(_labelled(body.prices, around(body.prices.table)))
    paid = (x for x in stated if words.TOTAL.search(label := plain(x.label)) and not words.LIST.search(label))
    totals = sorted(paid, key=_size)[-1:]
    if any(_holds_above(x, stated, body.lines, body.sums) for x in (*stated, *body.sums)):
        return []
    for end in reversed([x for x in body.sums if x.kind != "tax"]):
        lines = [x for x in body.lines if x.row < end.row]
        later = [x for x in body.lines if x.row > end.row and x.state == "priced"]
        is_final = words.OF_THE_WHOLE.search(plain(end.label)) or any(x.kind == "tax" for x in body.sums)
        wholes = [*totals, *[end] * bool(is_final and end is body.sums[-1])]
        if sum_of(later) and lines and any(_holds_above(x, stated, lines, body.sums) for x in wholes):
            body.lines = [x._replace(state="optional", doubt="") if x in later else x for x in body.lines]
            body.sums = [x for x in body.sums if x.row <= end.row]
            text = say(
                "The total leaves out the lines from row {0} on, which come to {1}. Count any that you buy.",
                later[0].row,
                sum_of(later),
            )
            return [text]
    return []


def summary_charges(body: Body, last_row: int) -> list[QuoteLine]:
    """Freight or a discount that only the summary lists, if its total holds with them and not without."""
    stated = list(_labelled(body.prices, around(body.prices.table)))
    total = max((x for x in stated if words.is_the_total(plain(x.label))), key=_size, default=None)
    if total is None or _holds_above(total, stated, body.lines, body.sums):
        return []
    known, near = {x.amount for x in body.lines} | {x.amount for x in body.sums}, body.lines[-1]
    charges = [
        QuoteLine(
            last_row + at,
            x.label.rstrip(": "),
            amount=-_size(x) if words.DISCOUNT.fullmatch(plain(x.label)) else x.amount,
            currency=near.currency,
            page=near.page,
            beside=near.row,
        )
        for at, x in enumerate(stated[: stated.index(total)][-_MOST_CHARGES:], 1)
        if x.amount not in known and _size(x) < sum_of(body.lines) / 2
        if not words.names_a_tax(plain(x.label))
    ]
    choices = (list(x) for size in (1, 2, 3) for x in combinations(charges, size))
    return next((x for x in choices if _holds_above(total, stated, [*body.lines, *x], body.sums)), [])


def _size(stated: Sum) -> Decimal:
    return abs(stated.amount or Decimal(0))


def _holds_above(total: Sum, stated: list[Sum], lines: list[QuoteLine], sums: list[Sum]) -> bool:
    whole = sum_of(lines)
    above = [x.amount or Decimal(0) for x in stated if words.names_a_tax(plain(x.label))]
    below = [x.amount or Decimal(0) for x in sums if x.kind == "tax"]
    return any(agree(total.amount or Decimal(0), whole + sum(tax), len(lines)) for tax in ([], above, below))
