"""The ECB's CSV: a row for each day, and a column for each currency, in units for one euro."""

import re
from collections.abc import Iterator
from operator import itemgetter

from formats.dates import is_day_first, read_date
from formats.rates.days import LACKED, Day, ExchangeRates, checked_rate, ordered
from formats.source import Source
from formats.tables import Table, decimal_mark, find_table
from tco.problems import BadInput
from tco.words import say

_HEADERS = {"date": ("Date", "Fecha", "Data"), "USD": ("USD",)}
_CODE = re.compile("[A-Za-z]{3}")
_CLEAN = re.compile(r"(?:(?:[1-9][0-9]{0,8}+(?:\.[0-9]++)?+|N/A|0\.0{0,8}+[1-9][0-9]*+)\|)*+")


def table_in(source: Source) -> Table | None:
    table = find_table(source, _HEADERS, _HEADERS.keys())
    return (
        table if table and len(_currencies(table)) >= max(2, sum(map(bool, table.header.cells)) - 3) else None
    )


def _currencies(table: Table) -> dict[int, str]:
    return {column: cell.upper() for column, cell in enumerate(table.header.cells) if _CODE.fullmatch(cell)}


def read(table: Table) -> ExchangeRates:
    codes = list(_currencies(table).values())
    if len(set(codes)) < len(codes):
        raise BadInput(table.at(table.header), say("A currency has two columns. Keep one."))
    if {"EUR", *LACKED} & set(codes):
        message = say(
            "The ECB's table has no column for EUR, CLP, COP, ARS or PEN. Type such rates in the catalog."
        )
        raise BadInput(table.at(table.header), message)
    days = ordered(table.sheet.file, _days(table))
    dollars = days[-1].per_base.get("USD")
    if dollars and (not 0.5 < float(dollars) < 2.5 or dollars == "1"):
        raise BadInput(
            table.sheet.file, say("Gives {0} dollars for a euro, so these are not the ECB's rates.", dollars)
        )
    return ExchangeRates(format="ecb-csv", days=days)


def _days(table: Table) -> Iterator[Day]:
    columns = _currencies(table)
    rows = list(table.rows())
    codes, pick, width = tuple(columns.values()), itemgetter(*columns), len(table.header.cells)
    mark = decimal_mark(row.cell(column) for row in rows[:5] for column in columns)
    day_first = is_day_first(table.cell(row, "date") for row in rows)
    for row in rows:
        if len(row.cells) < width:  # the ECB ends a row with a comma, so a cut in its last rate shows too
            raise BadInput(table.at(row), say("Has fewer cells than the header, so the file may be cut off."))
        cells = pick(row.cells if len(row.cells) == width else table.fitted(row))
        line = "|".join(cells)
        if mark != "." or line.count("|") >= len(cells) or not _CLEAN.fullmatch(f"{line}|"):
            cells = [table.sheet.parsed(row, column, checked_rate, mark) for column in columns]
        yield Day(table.sheet.parsed(row, table.columns["date"], read_date, day_first), codes, cells)
