"""The ECB's CSV: a row for each day, and a column for each currency, in units for one euro."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import itemgetter

from formats.rates.days import Day, ExchangeRates, checked_rate, ordered
from formats.source import Source
from formats.tables import Row, Table, decimal_mark, find_table, table_reader
from tco.problems import BadInput

_HEADERS = {"date": ("Date", "Fecha", "Data"), "USD": ("USD",)}
_CODE = re.compile("[A-Za-z]{3}")
_CLEAN = re.compile(r"(?:(?:[1-9][0-9]{0,8}+(?:\.[0-9]++)?+|N/A|0\.0{0,8}+[1-9][0-9]*+)\|)*+")
_NUMERIC_DATE = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def _table(source: Source) -> Table | None:
    table = find_table(source, _HEADERS, _HEADERS.keys())
    return (
        table if table and len(_currencies(table)) >= max(2, sum(map(bool, table.header.cells)) - 3) else None
    )


def _currencies(table: Table) -> dict[int, str]:
    return {column: cell.upper() for column, cell in enumerate(table.header.cells) if _CODE.fullmatch(cell)}


def _read(table: Table) -> ExchangeRates:
    codes = list(_currencies(table).values())
    if len(set(codes)) < len(codes):
        raise BadInput(table.at(table.header), "A currency has two columns. Keep one.")
    if {"EUR", "CLP", "COP", "ARS", "PEN"} & set(codes):
        message = (
            "The ECB's table has no column for EUR, CLP, COP, ARS or PEN. Type such rates in the catalog."
        )
        raise BadInput(table.at(table.header), message)
    days = ordered(table.sheet.file, _days(table))
    dollars = days[-1].per_eur.get("USD")
    if dollars and (not 0.5 < float(dollars) < 2.5 or dollars == "1"):
        raise BadInput(
            table.sheet.file, f"Gives {dollars} dollars for a euro, so these are not the ECB's rates."
        )
    return ExchangeRates(format="ecb-csv", days=days)


def _days(table: Table) -> Iterator[Day]:
    columns = _currencies(table)
    rows = list(table.rows())
    codes, pick, width = tuple(columns.values()), itemgetter(*columns), len(table.header.cells)
    mark = decimal_mark(row.cell(column) for row in rows[:5] for column in columns)
    day_first = _day_first([table.cell(row, "date") for row in rows])
    for row in rows:
        if len(row.cells) < width:  # the ECB ends a row with a comma, so a cut in its last rate shows too
            raise BadInput(table.at(row), "Has fewer cells than the header, so the file may be cut off.")
        cells = pick(row.cells if len(row.cells) == width else table.fitted(row))
        line = "|".join(cells)
        if mark != "." or line.count("|") >= len(cells) or not _CLEAN.fullmatch(f"{line}|"):
            cells = [_rate(table, row, column, mark) for column in columns]
        yield Day(_date(table, row, day_first), codes, cells)


def _rate(table: Table, row: Row, column: int, mark: str | None) -> str:
    try:
        return checked_rate(row.cell(column), mark)
    except ValueError as error:
        raise BadInput(table.sheet.at(row.number, column), str(error)) from None


def _day_first(dates: Sequence[str]) -> bool | None:
    """For dates that a spreadsheet has rewritten as 13/04/2026 or 4/13/2026. None when they don't show."""
    parts = list(filter(None, map(_NUMERIC_DATE.fullmatch, dates)))
    first, second = (any(int(found[index]) > 12 for found in parts) for index in (1, 2))
    return None if first == second else first


def _date(table: Table, row: Row, day_first: bool | None) -> datetime.date:
    text = table.cell(row, "date")
    with suppress(ValueError):
        return datetime.datetime.fromisoformat(text).date()
    with suppress(ValueError):
        if found := re.fullmatch(r"(\d\d?)[\s-]+([a-z]{3})[a-z]*[\s-]+(\d{4}|\d\d)", text.lower()):
            year = int(found[3]) + (0 if len(found[3]) == 4 else 1900 if found[3] == "99" else 2000)
            return datetime.date(year, _MONTHS.index(found[2]) + 1, int(found[1]))
        if (found := _NUMERIC_DATE.fullmatch(text)) and day_first is not None:
            day, month = (found[1], found[2]) if day_first else (found[2], found[1])
            return datetime.date(int(found[3]), int(month), int(day))
    raise BadInput(table.at(row, "date"), f"“{text[:40]}” is not a certain date. Write it like 2026-04-13.")


READER = table_reader("ECB reference rates CSV", _table, _read)
