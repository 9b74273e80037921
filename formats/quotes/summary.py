"""Totals and charges that stand outside the table, as in a summary above it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, pairwise

from formats.fields import printable
from formats.quotes import prose, words
from formats.quotes.body import Body
from formats.quotes.currencies import MONEY
from formats.quotes.headers import has_prices, keys_in
from formats.quotes.holding import proven_row
from formats.quotes.prices import Prices, agree
from formats.quotes.reading import around
from formats.quotes.records import QuoteLine, Sum, sum_of
from formats.tables import Row, plain
from tco.words import say

_MOST_CHARGES = 6
_NEAR = Decimal("0.5")
_MONEY = re.compile(r"[$€£]|[A-Z]{3}|\d[.,]\d\d|\d{4}").search


def labelled_sums(prices: Prices, rows: list[Row]) -> Iterator[Sum]:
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


def gap_to(total: Sum, whole: Decimal) -> str:
    return say("“{0}” is stated as {1}, but the lines add up to {2}.", total.label, total.amount, whole)


def totals_in(prices: Prices, rows: list[Row]) -> list[Sum]:
    """With its label before it, or over it among the quote's number and date."""
    labelled = labelled_sums(prices, [*rows, *stacked(prices, rows)])
    return [x for x in labelled if words.is_the_total(plain(x.label))]


def stacked(prices: Prices, rows: list[Row]) -> list[Row]:
    return [
        Row(under.number, [label, figure])
        for over, under in pairwise(rows)
        if len(over.cells) == len(under.cells) and not any(map(prices.is_number, over.cells))
        for label, figure in zip(over.cells, under.cells, strict=True)
        if words.CONTRACT.match(plain(label))
        or (MONEY.fullmatch(figure) and not has_prices(keys_in(over.cells)))
    ]


def in_sentences(prices: Prices, rows: list[Row]) -> Iterator[Sum]:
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
    stated = list(labelled_sums(prices, around(prices.table)))
    own = [x.amount for x in sums if x.kind == "total" and x.amount][-1:]
    own = [] if _ends_in_sections(lines, sums) else own
    totals = totals_in(prices, around(prices.table)) or ([] if own else _near_totals(stated, lines, sums))
    if not totals and all(x.kind == "tax" for x in sums):
        totals = [
            x
            for x in in_sentences(prices, around(prices.table))
            if sum_of(lines) / 2 < (x.amount or 0) < 2 * sum_of(lines)
        ]
    if own:
        # One far from the table's own is of something else, such as a month or another currency.
        known = {sum_of(lines), *(x.amount for x in sums), *(x.amount for x in lines)}
        near = [x for x in totals if abs((x.amount or 0) / own[0] - 1) < _NEAR and x.amount not in known]
        return None, [gap_to(x, sum_of(lines)) for x in near[:1] if not _holds_above(x, stated, lines, sums)]
    if not totals:
        return None, []
    total = max(totals, key=lambda each: each.amount or 0)
    return total, [] if _holds_above(total, stated, lines, sums) else [gap_to(total, sum_of(lines))]


def _ends_in_sections(lines: list[QuoteLine], sums: list[Sum]) -> bool:
    """Its last total is only that of the lines since the one before."""
    ends = [x for x in sums if x.kind != "tax" and x.amount][-2:]
    if len(ends) < 2 or proven_row(lines, sums) == ends[1].row:
        return False
    return ends[1].amount == sum_of(x for x in lines if ends[0].row < x.row < ends[1].row)


def _near_totals(stated: list[Sum], lines: list[QuoteLine], sums: list[Sum]) -> list[Sum]:
    """Such as "Total investment": about as large as the lines, and no section's."""
    whole, known = sum_of(lines), {x.amount for x in sums}
    called = (
        x for x in stated if words.TOTAL.match(label := plain(x.label)) and not words.LIST.search(label)
    )
    return [x for x in called if x.amount not in known and abs(size_of(x) - whole) < whole * _NEAR / 2][-1:]


def leave_out_the_rest(body: Body) -> list[str]:
    """What follows the price of the whole quote is outside it. Only a person can say whether it is wanted."""
    stated = list(labelled_sums(body.prices, around(body.prices.table)))
    paid = (x for x in stated if words.TOTAL.search(label := plain(x.label)) and not words.LIST.search(label))
    totals = sorted(paid, key=size_of)[-1:]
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
    stated = list(labelled_sums(body.prices, around(body.prices.table)))
    totals = [x for x in stated if words.is_the_total(plain(x.label))]
    total = max(totals or _near_totals(stated, body.lines, body.sums), key=size_of, default=None)
    if total is None or _holds_above(total, stated, body.lines, body.sums):
        return []
    known, near = {x.amount for x in body.lines} | {x.amount for x in body.sums}, body.lines[-1]
    charges = [
        QuoteLine(
            last_row + at,
            x.label.rstrip(": "),
            amount=-size_of(x) if words.DISCOUNT.fullmatch(plain(x.label)) else x.amount,
            currency=near.currency,
            page=near.page,
            beside=near.row,
        )
        for at, x in enumerate(stated[: stated.index(total)][-_MOST_CHARGES:], 1)
        if x.amount not in known and size_of(x) < sum_of(body.lines) / 2
        if not words.names_a_tax(plain(x.label))
    ]
    choices = (list(x) for size in (1, 2, 3) for x in combinations(charges, size))
    freight = [x for x in charges if words.CARRIAGE.search(plain(x.description))]
    choices = (x for x in choices if all(each in x for each in freight))
    return next((x for x in choices if _holds_above(total, stated, [*body.lines, *x], body.sums)), [])


def size_of(stated: Sum) -> Decimal:
    return abs(stated.amount or Decimal(0))


def _holds_above(total: Sum, stated: list[Sum], lines: list[QuoteLine], sums: list[Sum]) -> bool:
    whole = sum_of(lines)
    above = [x.amount or Decimal(0) for x in stated if words.names_a_tax(plain(x.label))]
    below = [x.amount or Decimal(0) for x in sums if x.kind == "tax"]
    return any(agree(total.amount or Decimal(0), whole + sum(tax), len(lines)) for tax in ([], above, below))
