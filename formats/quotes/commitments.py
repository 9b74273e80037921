"""A table with prices for each length of commitment, of which the buyer takes one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from formats.quotes import words
from formats.quotes.body import proven_mark
from formats.quotes.headers import MOST_COLUMNS, key_of, keys_in, one_off_columns
from formats.quotes.prices import Prices
from formats.quotes.reading import around, rows_of
from formats.quotes.records import QuoteLine
from formats.tables import Row, Sheet, Table, plain
from tco.words import say

_MOST_TERMS = 6
_SAMPLED_ROWS = 40
_NO_COMMITMENT = re.compile(r"\b(on demand|(bajo|sob) demanda|month to month)\b")
_PERIODS = {"hour": words.HOURLY, "month": words.MONTHLY, "year": words.YEARLY}


class Commitment(NamedTuple):
    name: str
    months: int
    table: Table
    """With this term's prices as its only ones."""


def _columns_by_term(header: Row) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for at, title in enumerate(header.cells[:MOST_COLUMNS]):
        if len(title) <= 60 and (months := words.term_months_of(title)):
            found.setdefault(months, []).append(at)
    return found if 1 < len(found) <= _MOST_TERMS else {}


def tables_by_term(sheets: Sequence[Sheet]) -> Iterator[Table]:
    """Those whose only titles for prices are the terms."""
    for sheet in (each for each in sheets if not each.hidden):
        for row in sheet.head:
            keys = keys_in(row.cells) if len(row.cells) > 2 else {}
            if keys.keys() & {"name", "description", "quantity"} and _columns_by_term(row):
                yield from (one.table for one in commitments(Table(sheet, row, keys))[:1])
                break


def commitments(table: Table) -> list[Commitment]:
    """Empty where another column holds the price, as beside a lease or a choice of warranties."""
    if not (terms := _columns_by_term(table.header)):
        return []
    titled = {at for columns in terms.values() for at in columns}
    others = {at for key, at in table.columns.items() if key in words.PRICES and key != "list_price"} - titled
    if any(not _NO_COMMITMENT.search(plain(table.header.cell(at))) for at in others):
        return []
    kept = {key: at for key, at in table.columns.items() if key not in words.PRICES and at not in titled}
    found, rows = [], rows_of(table)[:_SAMPLED_ROWS]
    for months, columns in terms.items():
        own = replace(table, columns=kept | _keyed(table, columns))
        if any(Prices(own, None).is_number(row.cell(at)) for row in rows for at in columns):
            found.append(Commitment(table.header.cell(columns[0]), months, own))
    return found if len(found) > 1 and not _is_one_price(found, rows) else []


def _keyed(table: Table, columns: list[int]) -> dict[str, int]:
    keys, one_off = dict[str, int](), one_off_columns(table)
    for at in columns:
        is_whole = "unit_price" in keys or key_of(words.without_terms(table.header.cell(at))) == "amount"
        keys.setdefault("upfront" if at in one_off else "amount" if is_whole else "unit_price", at)
    return keys


def _figures(one: Commitment, rows: list[Row]) -> list[float]:
    prices = Prices(one.table, proven_mark(one.table, rows) or ".")
    return [float(prices.of(row, "unit_price") or prices.of(row, "amount") or 0) for row in rows]


def _is_one_price(found: list[Commitment], rows: list[Row]) -> bool:
    """A year's cost beside that of three years, at the same rate, is no choice."""
    rates = ([round(x / one.months, 2) for x in _figures(one, rows)] for one in found)
    first = next(rates)
    return all(other == first for other in rates)


def committed(line: QuoteLine, one: Commitment, every: list[Commitment]) -> QuoteLine:
    """With its term, and the period that the heading gives if the line gives none."""
    basis = tuple(map(words.without_terms, line.basis))
    line = line._replace(months=one.months, basis=basis)
    if not line.amount or _periods_in([*basis, line.description]):
        return line
    rows = [row for row in rows_of(one.table) if row.number == line.row]
    by_length = [sum(_figures(each, rows)) for each in sorted(every, key=lambda each: each.months)]
    if by_length[-1] > by_length[0] > 0:  # A rate falls with the term, and only a whole term's price rises.
        return line._replace(for_the_contract=True)
    if len(said := _periods_in([" ".join(row.cells) for row in around(one.table)])) == 1:
        return line._replace(basis=(*basis, f"per {said.pop()}"))
    return line._replace(doubt=line.doubt or say("The quote does not say how often this price is paid."))


def _periods_in(texts: list[str]) -> set[str]:
    said = " ".join(map(words.without_terms, texts))
    return {name for name, pattern in _PERIODS.items() if pattern.search(said)}
