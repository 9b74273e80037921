"""Find a quote's table and say what each column holds."""

import re
from collections.abc import Collection
from dataclasses import replace

from formats.quotes import words
from formats.quotes.records import Choices
from formats.source import Source
from formats.tables import Row, Table, find_tables, plain, sheets
from formats.tables.sheet import BRACKETS, squeezed
from tco.problems import BadInput
from tco.words import joined, say

_MOST_COLUMNS = 60
_COUNTS_OF_ACCELERATORS = ("gpus", "gpucount", "numberofgpus", "totalgpus", "accelerators")
_KEYS = {squeezed(name): key for key, names in words.HEADERS.items() for name in names}
_MONTHLY_FEE = re.compile(
    rf"(?=.*{words.MONTHLY.pattern})(?!.*\b(term|plazo|prazo|hours?|horas?|usage)\b)"
    r"(.*\b(fee|charges?|cost|price|total|amount|rent|renta|cuota|cargo|costo|custo"
    r"|importe|precio|preco|valor)\b"
    r"|(monthly|mensual|mensal|mrc)\w*( [a-z]{3})?$)"
)


def price_tables(source: Source) -> list[Table]:
    return [_settled(table) for table in find_tables(source, words.HEADERS, _enough, words.known_header)]


def _enough(keys: Collection[str]) -> bool:
    return any(key in keys for key in ("description", "name", "part")) and any(
        k in keys for k in words.PRICES
    )


def _settled(table: Table) -> Table:
    """A column called just "Price" is the amount beside a unit price, and otherwise the unit price."""
    columns = dict(table.columns)
    _place_monthly(table, columns)
    if (price := columns.pop("price", None)) is not None:
        columns.setdefault("amount" if "unit_price" in columns else "unit_price", price)
    counts = [at for at, title in enumerate(table.header.cells) if squeezed(title) in _COUNTS_OF_ACCELERATORS]
    if counts and words.PER_ACCELERATOR.search(plain(table.header.cell(columns.get("unit_price")))):
        columns.setdefault("quantity", counts[0])
    return replace(table, columns=columns)


def _place_monthly(table: Table, columns: dict[str, int]) -> None:
    """An order form prints a rate, a monthly fee and a contract value side by side."""
    titles = dict(enumerate(map(plain, table.header.cells[:_MOST_COLUMNS])))
    others = {column for key, column in columns.items() if key not in ("price", "amount")}
    fees = [at for at, title in titles.items() if at not in others and _MONTHLY_FEE.match(title)]
    if len(fees) != 1:
        return
    rates = [at for at, title in titles.items() if at != fees[0] and _key_of(title) == "price"]
    if (
        rates
        or {"unit_price", "net_price"} & {*columns}
        or words.CONTRACT.match(plain(table.title("amount")))
    ):
        columns.pop("price", None)
        columns |= {"price": rates[0]} if rates else {}
        columns["amount" if columns.get("amount", fees[0]) == fees[0] else "monthly"] = fees[0]


def _key_of(title: str) -> str | None:
    return _KEYS.get(squeezed(title)) or _KEYS.get(squeezed(words.known_header(title)))


def split_at_headers(table: Table, rows: list[Row]) -> list[tuple[Table, list[Row]]]:
    """The table, and each one below it on the same sheet that has other columns."""
    parts: list[tuple[Table, list[Row]]] = [(table, [])]
    for row in rows:
        filled = [(at, cell) for at, cell in enumerate(row.cells[:_MOST_COLUMNS]) if cell]
        if len(filled) > 1 and not any(re.search(r"\d", cell) for _, cell in filled):
            keys = {key: at for at, cell in reversed(filled) if (key := _key_of(BRACKETS.sub("", cell)))}
            if len(keys) > len(filled) / 2 and (_enough(keys) or {"description", "quantity"} <= {*keys}):
                parts.append((_settled(Table(table.sheet, row, keys)), []))
                continue
        parts[-1][1].append(row)
    return parts


def any_table(source: Source, choices: Choices, found: list[Table] | None = None) -> Table:
    """The table that a person points to, or the likeliest one, even if no header is a known one."""
    known = {table.sheet.name: table for table in found or price_tables(source)}
    visible = [sheet for sheet in sheets(source) if not sheet.hidden and sheet.head]
    if not visible:
        raise BadInput(source.name, say("Holds no table. Upload the quote as xlsx, xls, ods, CSV or TSV."))
    named = [sheet for sheet in visible if sheet.name == choices.sheet]
    sheet = (named or sorted(visible, key=lambda s: (s.name not in known, -len(s.head))))[0]
    table = known.get(sheet.name) or Table(sheet, max(sheet.head, key=_worded_cells), {})
    if choices.header_row not in (None, table.header.number):
        header = next((row for row in table.sheet.head if row.number == choices.header_row), None)
        if header is None:
            raise BadInput("header_row", say("That row is empty or too far down to be the header."))
        table = Table(table.sheet, header, {})
    if choices.columns is None:
        return table
    if not all(0 <= column < len(table.header.cells) for column in choices.columns.values()):
        raise BadInput("columns", say("The table has no such column. Choose the columns again."))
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
