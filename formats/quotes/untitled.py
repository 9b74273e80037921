"""A table whose titles are in no language that we know, or missing. Its arithmetic shows where it is."""

import re
from decimal import Decimal

from formats.quotes.columns import named, other_readings, products, values_of
from formats.quotes.currencies import MONEY
from formats.quotes.headers import MOST_COLUMNS, keys_in
from formats.tables import Row, Sheet, Table, plain

_FEWEST_ADDED = 3
_A_PRICE = re.compile(r"\b(price|cost|precio|costo|preco|custo)\b").search


def untitled_table(sheet: Sheet) -> Table | None:
    return _multiplying(sheet) or _adding_up(sheet)


def _multiplying(sheet: Sheet) -> Table | None:
    """Under the row of words above the first row that multiplies out."""
    for trio in products(sheet.head)[:1]:
        first = next(row for row in sheet.head if all(values_of(row.cell(at)) for at in trio))
        above = [row for row in sheet.head if row.number < first.number and all(map(row.cell, trio[1:]))]
        titles = dict(zip(trio, ("Quantity", "Unit price", "Amount"), strict=True))
        made_up = Row(first.number - 1, [titles.get(at, "") for at in range(_width(sheet))])
        header = above[-1] if above else made_up
        if not values_of(header.cell(trio[2])):
            rows = [row for row in sheet.head if row.number > header.number]
            return next(other_readings(Table(sheet, header, keys_in(header.cells)), rows), None)
    return None


def _width(sheet: Sheet) -> int:
    return min(max((len(row.cells) for row in sheet.head), default=0), MOST_COLUMNS)


def _adding_up(sheet: Sheet) -> Table | None:
    """Beside a known quantity or description, the last column whose figures add up to one further down."""
    header = next((x for x in sheet.head if {"quantity", "description"} <= keys_in(x.cells).keys()), None)
    if header is None:
        return None
    keys, rows = keys_in(header.cells), [row for row in sheet.head if row.number > header.number]
    for at in reversed(range(max(keys["quantity"], keys["description"]) + 1, _width(sheet))):
        if header.cell(at) and _is_summed(at, rows):
            kept = {key: column for key, column in keys.items() if column != at}
            return Table(sheet, header, named(kept | {"amount": at}, rows))
    return None


def _is_summed(column: int, rows: list[Row]) -> bool:
    """Watts add up too, so one of the figures must be written as money is, or the sum be called a price."""
    so_far, count = Decimal(0), 0
    for row in rows:
        if count >= _FEWEST_ADDED and any(so_far in values_of(cell) for cell in row.cells[:MOST_COLUMNS]):
            return bool(
                so_far % 1 or MONEY.search(" ".join(row.cells)) or _A_PRICE(plain(" ".join(row.cells)))
            )
        if values := values_of(row.cell(column)):
            so_far, count = so_far + max(values), count + 1
    return False
