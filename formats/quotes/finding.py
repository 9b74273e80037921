"""Find a quote's table and say what each column holds."""

from collections.abc import Collection
from dataclasses import replace

from formats.quotes import words
from formats.quotes.records import Choices
from formats.source import Source
from formats.tables import Row, Table, find_tables, sheets
from tco.problems import BadInput


def price_tables(source: Source) -> list[Table]:
    return [_settled(table) for table in find_tables(source, words.HEADERS, _enough, words.known_header)]


def _enough(keys: Collection[str]) -> bool:
    return any(key in keys for key in ("description", "name", "part")) and any(
        k in keys for k in words.PRICES
    )


def _settled(table: Table) -> Table:
    """A column called just "Price" is the amount beside a unit price, and otherwise the unit price."""
    columns = dict(table.columns)
    if (price := columns.pop("price", None)) is not None:
        columns.setdefault("amount" if "unit_price" in columns else "unit_price", price)
    return replace(table, columns=columns)


def any_table(source: Source, choices: Choices, found: list[Table] | None = None) -> Table:
    """The table that a person points to, or the likeliest one, even if no header is a known one."""
    known = {table.sheet.name: table for table in found or price_tables(source)}
    visible = [sheet for sheet in sheets(source) if not sheet.hidden and sheet.head]
    if not visible:
        raise BadInput(source.name, "Holds no table. Upload the quote as xlsx, xls, ods, CSV or TSV.")
    named = [sheet for sheet in visible if sheet.name == choices.sheet]
    sheet = (named or sorted(visible, key=lambda s: (s.name not in known, -len(s.head))))[0]
    table = known.get(sheet.name) or Table(sheet, max(sheet.head, key=_worded_cells), {})
    if choices.header_row not in (None, table.header.number):
        header = next((row for row in table.sheet.head if row.number == choices.header_row), None)
        if header is None:
            raise BadInput("header_row", "That row is empty or too far down to be the header.")
        table = Table(table.sheet, header, {})
    if choices.columns is None:
        return table
    if not all(0 <= column < len(table.header.cells) for column in choices.columns.values()):
        raise BadInput("columns", "The table has no such column. Choose the columns again.")
    return replace(table, columns=dict(choices.columns))


def _worded_cells(row: Row) -> int:
    return sum(any(map(str.isalpha, cell)) for cell in row.cells)


def is_mapped(table: Table) -> bool:
    return _enough(table.columns)


def column_warnings(table: Table) -> list[str]:
    """For a column that is not used and perhaps should be: a quantity, or a price in another currency."""
    unused = [
        title
        for column, title in enumerate(table.header.cells)
        if title and column not in table.columns.values()
    ]
    if unused and table.columns.keys().isdisjoint({"quantity", "amount"}):
        return [
            f"No column is known as the quantity, so each line counts once. Not used: "
            f"{', '.join(unused[:10])}."
        ]
    used = {words.bare_header(table.title(key)): table.title(key) for key in words.PRICES if table.title(key)}
    return [
        f"The column “{title}” is not used, because “{used[bare]}” is. Check that this is the right one."
        for title in unused
        if (bare := words.bare_header(title)) in used
    ]
