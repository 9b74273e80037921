"""Sums of money that a reading has no part for. A misread quote leaves its real total among them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, pairwise

from formats.fields import printable
from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.currencies import MONEY, currencies_in
from formats.quotes.headers import MOST_COLUMNS, key_of
from formats.quotes.prices import Prices, agree
from formats.quotes.proving import other_sums
from formats.quotes.reading import around
from formats.quotes.records import Sum, sum_of
from formats.quotes.spans import USUAL_TERMS
from formats.tables import Row, Table, plain
from tco.words import say

_MOST_FIGURES = 200
_MOST_FLAGS = 3
_WITH_CENTS = re.compile(r"[\d.,]+[.,]\d\d").fullmatch
_FOR_COMPARISON = re.compile(r"\b(equivalente?|for reference)\b").search
_A_REFERENCE = re.compile(r"(?<![\d.,])0\d{5}").search


def stray_figures(table: Table, body: Body, rows: list[Row]) -> list[Sum]:
    """Each that is in no line and no sum, with the words before it or over it."""
    quiet, found = replace(body.prices, ambiguous=[]), list[Sum]()
    used = {*(x.place for x in body.lines), *(x.row for x in body.sums), *body.boxed}
    # A line may take its words or its quantity from the row above, whose price is a struck-out or list one.
    uncounted = {x.number for x in rows if not table.cell(x, "quantity")}
    used |= {x.place - 1 for x in body.lines if x.place in uncounted and x.stated.get("quantity")}
    named = {(x.place - 1, x.description) for x in body.lines}
    own = (x for x in rows if x.number not in used and all((x.number, y) not in named for y in x.cells))
    # Where every amount has its cents, a plain number is an account's or a vendor's.
    has_cents = all(_WITH_CENTS(x.stated.get("amount", "").lstrip("$ ")) for x in body.lines if x.amount)
    undiscounted = Decimal(0)
    # Whatever its title, a column that the totals add up may hold money.
    totals = (x for x in rows if any(x.number == each.row for each in body.sums))
    figured = {at for x in totals for at, cell in enumerate(x.cells) if quiet.is_number(cell)}
    summed = {*figured, table.columns.get("amount")} - {table.columns.get("quantity")}
    for over, row in pairwise([Row(0, []), *around(table), *own]):
        before = ""
        for at, cell in enumerate(row.cells[:MOST_COLUMNS]):
            label = before or over.cell(at)
            is_amount = at in summed and row.number > table.header.number
            is_amount = is_amount and not (has_cents and cell.isdecimal())
            if not quiet.is_number(cell):
                before = cell or before
                # Terms name round limits, such as for liability. A price is seldom round.
                written = filter(None, map(quiet.number, MONEY.findall(cell[:400])))
                # A sentence may have begun on the line above.
                is_lease = words.LEASE.search(plain(over.cell(at)))
                found += [Sum(row.number, "total", cell, x) for x in written if x % 500 and not is_lease]
            elif _is_before_a_discount(row, at, quiet):
                undiscounted += quiet.number(cell) or 0
            elif (is_amount or _is_money(cell, label)) and not _A_REFERENCE(cell):
                said = " ".join([label, *currencies_in(cell)]).strip()
                found.append(Sum(row.number, "total", said, quiet.number(cell)))
    return [x for x in found if x.amount and x.amount != undiscounted]


def _is_before_a_discount(row: Row, at: int, prices: Prices) -> bool:
    """A summary's row may go on to the discount, as a rate or as money, and what is left."""
    cells = [cell for cell in row.cells[at : at + 4] if cell][:3]
    if len(cells) < 3:
        return False
    whole, off, net = map(prices.number, cells)
    if not (whole and off and net):
        return False
    return agree(net, whole - abs(off) * (whole / 100 if "%" in cells[1] else 1))


def _is_money(figure: str, label: str) -> bool:
    if re.search(r"(?i)(#|\bno\.|\bn[°º]|\bnumber):?$", label):
        return False
    is_called_so = words.is_the_total(plain(label)) or key_of(label) in words.PRICES
    return bool(is_called_so or MONEY.search(figure) or _WITH_CENTS(figure))


def unnamed_total(body: Body, strays: list[Sum]) -> Sum | None:
    """Whatever it is called and wherever it stands, several lines don't add up to a figure by chance."""
    count, whole = sum(bool(sum_of([line])) for line in body.lines), sum_of(body.lines)
    return next((x for x in strays if count > 1 and round(x.amount or Decimal(0), 2) == whole), None)


def unexplained_figures(body: Body, rows: list[Row], strays: list[Sum]) -> Iterator[str]:
    """Those above the total, if no arithmetic leads from the reading to them."""
    whole = sum_of(body.lines)
    large = [x for x in strays if 0 < whole < (x.amount or 0)][:_MOST_FIGURES]
    known = _known(body, rows, strays) if large else []
    left = {x.amount: x for x in reversed(large) if not _is_explained(x, body, known)}
    for amount in sorted(filter(None, left), reverse=True)[:_MOST_FLAGS]:
        yield say(
            "It also states {0} (“{1}”), which is more than the lines' {2}. Check which price holds.",
            amount,
            printable(left[amount].label)[:80] or "…",
            whole,
        )


def _known(body: Body, rows: list[Row], strays: list[Sum]) -> list[Decimal]:
    """What the lines come to with tax, with options, on a lease, before a discount, or by another column."""
    whole, amounts = sum_of(body.lines), [x.amount for x in body.lines if x.amount]
    taxes = [x.amount or Decimal(0) for x in (*body.sums, *strays) if words.names_a_tax(plain(x.label))]
    taxes += [x.amount or Decimal(0) for x in body.sums if x.kind == "tax"]
    offered = [x.amount for x in body.lines if x.amount and x.state == "optional"]
    saved = [abs(x.amount or Decimal(0)) for x in strays if _is_a_saving(plain(x.label))]
    added = [*taxes, *accumulate(taxes), *offered, *accumulate(offered), *saved]
    # A lease's instalment is a small part of the price.
    instalments = [x.amount for x in strays if x.amount and whole / 100 < x.amount < whole / 10]
    return [
        *(x * months for x in instalments for months in USUAL_TERMS),
        *(whole + x for x in added),
        *(x.amount for x in body.sums if x.amount),
        *amounts,
        sum((x for x in amounts if x > 0), Decimal(0)),
        *other_sums([x for x in body.lines if x.amount is not None], body, rows),
    ]


def _is_a_saving(label: str) -> bool:
    return bool(words.OFF.search(label) or words.REMARK.search(label))


def _is_explained(stray: Sum, body: Body, known: list[Decimal]) -> bool:
    amount, label, whole = stray.amount or Decimal(0), plain(stray.label), sum_of(body.lines)
    own, its = {x.currency for x in body.lines} - {None}, currencies_in(stray.label, prose=True)
    if (own and its - own) or words.LIST.search(label) or words.LEASE.search(label) or _FOR_COMPARISON(label):
        return True
    share = words.percentage_in(stray.label) or 0
    is_monthly = words.MONTHLY.search(plain(" ".join(map(body.prices.table.title, words.PRICES))))
    months = words.term_months_of(label) or (12 if is_monthly or words.YEARLY.search(label) else 1)
    scaled = [whole * (1 + share), whole * months]
    return any(agree(amount, x, len(body.lines)) for x in (*known, *scaled))
