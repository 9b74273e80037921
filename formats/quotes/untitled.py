"""A table whose titles are in no language that we know, or missing. Its arithmetic shows where it is."""

import re
from itertools import islice

from formats.quotes import words
from formats.quotes.columns import is_summed, named, other_readings, products, values_of
from formats.quotes.currencies import MONEY
from formats.quotes.headers import MOST_COLUMNS, keys_in
from formats.tables import Row, Sheet, Table, plain

_MOST_HEADERS = 4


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


def no_header(sheet: Sheet) -> Row:
    return Row(0, [""] * _width(sheet))


def _width(sheet: Sheet) -> int:
    return min(max((len(row.cells) for row in sheet.head), default=0), MOST_COLUMNS)


def _adding_up(sheet: Sheet) -> Table | None:
    """The last column that is titled as amounts or that adds up, under a row of titles."""
    if not any(MONEY.search(x) or _is_about_money(plain(x)) for row in sheet.head for x in row.cells[:20]):
        return None  # Watts add up too.
    for at in reversed(range(1, _width(sheet))):
        titled = (x for x in sheet.head if _is_titles(x) and x.cell(at))
        for header in islice(titled, _MOST_HEADERS):
            rows = [row for row in sheet.head if row.number > header.number]
            keys = {key: x for key, x in keys_in(header.cells).items() if key not in words.PRICES}
            is_filled = at not in keys.values() and any(values_of(x.cell(at)) for x in rows[:3])
            if is_filled and ("amount" in keys_in([header.cell(at)]) or is_summed(at, rows)):
                return Table(sheet, header, named(keys | {"amount": at}, rows))
    return None


def _is_titles(row: Row) -> bool:
    cells = [cell for cell in row.cells[:MOST_COLUMNS] if cell]
    return len(cells) > 2 and not any(map(values_of, cells))


def _is_about_money(text: str) -> bool:
    return bool(
        re.search(r"\b(price|cost|fee|precio|costo|cuota|preco|custo)\b", text) or words.TAX.match(text)
    )
