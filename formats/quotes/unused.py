"""Doubts about the columns that a reading does not use."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from formats.quotes import words
from formats.quotes.body import proven_mark
from formats.quotes.columns import multiples
from formats.quotes.currencies import currencies_in
from formats.quotes.headers import MOST_COLUMNS, key_of
from formats.quotes.prices import Prices, agree
from formats.quotes.records import Sum
from formats.tables import Row, Table, plain
from tco.words import joined, say

_AN_OPTION = re.compile(r"\b(option|alternative|config\w*|opcion|alternativa|opcao) ([a-z]|\d)\b")
_MOST_WITH_TAX = Decimal("1.3")
_MOST_ROUNDINGS = 10
_UNPAID = re.compile(
    r"\b(cost|costo|custo|margin|margen|discount|descuento|desconto|savings?|nrc|year|ano)\b"
)


def larger_amounts(table: Table, rows: list[Row]) -> list[str]:
    """A multiple of the amounts may be what is paid, unless both say what period they are for."""
    titles = plain(" ".join(map(table.title, words.PRICES)))
    is_periodic = words.MONTHLY.search(titles) or words.YEARLY.search(titles)
    return [
        say(
            "The column “{0}” is {1} times the amounts that are used. Check which one is paid.",
            table.header.cell(at),
            times,
        )
        for at, times in multiples(table, rows).items()
        if not (
            is_periodic and any(x.search(plain(table.header.cell(at))) for x in (words.MONTHLY, words.YEARLY))
        )
    ]


def rival_amounts(table: Table, rows: list[Row], totals: Sequence[Sum]) -> Iterator[str]:
    """Right of the last total may stand another: an alternative's, a lower one or that of more charges."""
    used = next((table.columns[key] for key in ("amount", *words.PRICES) if key in table.columns), 0)
    prices, last = Prices(table, proven_mark(table, rows)), [x for x in totals if x.kind != "tax"][-1:]
    for total, row in ((x, row) for x in last for row in rows if x.amount and row.number == x.row):
        for at, title in enumerate(table.header.cells[:MOST_COLUMNS]):
            said, other = plain(title), prices.number(row.cell(at))
            if at == used or not other or not total.amount or other == total.amount:
                continue
            if not key_of(title):
                # Where no title is known, a somewhat lower total may be the one before tax.
                is_net = other < total.amount < other * _MOST_WITH_TAX
                # Further right, one that is no round share of it may be of more charges.
                is_more = at > used and other < total.amount and _is_a_charge(other, total.amount)
                # What was taken for quantities may be the amounts, and the price under one a rate of tax.
                is_a_base = at == table.columns.get("quantity") and other > total.amount
                is_a_base = is_a_base and not words.HOURLY.search(said)
                if is_a_base or (not key_of(table.header.cell(used)) and (is_net or is_more)):
                    yield say("The column “{0}” comes to {1}. Check which one is paid.", title, other)
                continue
            is_charge = key_of(title) in words.PRICES and not (
                words.LEASE.search(said) or words.MONTHLY.search(said)
            )
            least = 0 if is_charge and at not in table.columns.values() else total.amount / 2
            is_lower = at > used and least < other < total.amount and not _UNPAID.search(said)
            # Only a tax explains a larger total further right.
            is_higher = at > used and key_of(title) == "amount" and other > total.amount * _MOST_WITH_TAX
            is_higher = is_higher and not (
                words.LIST.search(said) or words.MONTHLY.search(plain(table.header.cell(used)))
            )
            if _AN_OPTION.search(said) or (
                (is_lower or is_higher) and not currencies_in(title) and not words.names_a_tax(said)
            ):
                yield say("The column “{0}” comes to {1}. Check which one is paid.", title, other)


def _is_a_charge(amount: Decimal, whole: Decimal) -> bool:
    return amount > whole / 50 and not agree(amount, round(amount / whole, 3) * whole, _MOST_ROUNDINGS)


def column_warnings(table: Table) -> list[str]:
    """For a column that is not used and perhaps should be: a quantity, or a price in another currency."""
    unused = [
        title
        for column, title in enumerate(table.header.cells)
        if title and column not in table.columns.values()
    ]
    if unused and table.columns.keys().isdisjoint({"quantity", "amount"}):
        return [
            say(
                "No column is known as the quantity, so each line counts once. Not used: {0}.",
                joined(unused[:10]),
            )
        ]
    used = {words.bare_header(table.title(key)): table.title(key) for key in words.PRICES if table.title(key)}
    return [
        say(
            "The column “{0}” is not used, because “{1}” is. Check that this is the right one.",
            title,
            used[bare],
        )
        for title in unused
        if (bare := words.bare_header(title)) in used
    ]
