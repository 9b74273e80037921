"""What a row of titles proposes for each column."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, zip_longest

from formats.quotes import words
from formats.tables import Row, Table, plain
from formats.tables.sheet import BRACKETS, squeezed

MOST_COLUMNS = 60
_KEYS = {squeezed(name): key for key, names in words.HEADERS.items() for name in names}
_COUNTS_OF_ACCELERATORS = ("gpus", "gpucount", "numberofgpus", "totalgpus", "accelerators")
_OF_A_SUMMARY = {"list_price", "discount", "net_price", "amount"}
_MONTHLY_FEE = re.compile(
    rf"(?=.*{words.MONTHLY.pattern})(?!.*\b(term|plazo|prazo|hours?|horas?|usage)\b)"
    r"(.*\b(fee|charges?|cost|price|total|amount|rent|renta|cuota|cargo|costo|custo"
    r"|importe|precio|preco|valor)\b"
    r"|(monthly|mensual|mensal|mrc)\w*( [a-z]{3})?$)"
)


@lru_cache(maxsize=4096)
def key_of(title: str) -> str | None:
    if len(title) > 80 or not title or (title[0].isdigit() and title[-1].isdigit()):
        return None
    return _KEYS.get(squeezed(title)) or _KEYS.get(squeezed(words.known_header(title)))


def keys_in(cells: Sequence[str]) -> dict[str, int]:
    """The first column of each kind."""
    titles = reversed(list(enumerate(cells[:MOST_COLUMNS])))
    return {key: at for at, cell in titles if (key := key_of(BRACKETS.sub("", cell)))}


def has_prices(keys: Collection[str]) -> bool:
    is_named = not {"description", "name", "part", "quantity"}.isdisjoint(keys)
    return not {*words.PRICES}.isdisjoint(keys) if is_named else {"unit_price", "amount"} <= {*keys}


def with_second_row(table: Table) -> Table:
    """ "Unit price" and "Extended" may each stand over "Monthly" and "One-off"."""
    below = next((x for x in table.sheet.head if x.number == table.header.number + 1), Row(0, []))
    own = [cell for cell in below.cells[:MOST_COLUMNS] if cell]
    if len(own) < 2 or any(re.search(r"\d{3}|\d[.,]\d", x) or not re.search(r"[^\W\d]", x) for x in own):
        return table
    titles, parent, is_spanned = [], "", False
    for over, under in islice(zip_longest(table.header.cells, below.cells, fillvalue=""), MOST_COLUMNS):
        is_spanned |= bool(parent and under and not over)
        parent = (over or parent) if under else ""
        titles.append(f"{parent} {under}".strip() if under else over)
    keys = keys_in(titles)
    is_whole = is_spanned and has_prices(keys) and len(keys) >= len(table.columns)
    return Table(table.sheet, Row(below.number, titles), keys) if is_whole else table


def settled(table: Table) -> Table:
    """A column called just "Price" is the amount beside a unit price, and otherwise the unit price."""
    columns = dict(table.columns)
    _place_monthly(_without_one_off(table, columns), columns)
    if (price := columns.pop("price", None)) is not None:
        columns.setdefault("amount" if "unit_price" in columns else "unit_price", price)
    keys = [key_of(BRACKETS.sub("", title)) for title in table.header.cells[:MOST_COLUMNS]]
    for at, key in enumerate(keys):
        if key == "quantity" and words.WHOLE.search(plain(table.header.cells[at])):
            columns["quantity"] = at  # The other is for one system.
        elif key == "amount" and columns.get("amount", at) < columns.get("discount", -1) < at:
            columns["amount"] = at  # The first is before the discount.
    counts = [at for at, title in enumerate(table.header.cells) if squeezed(title) in _COUNTS_OF_ACCELERATORS]
    if counts and words.PER_ACCELERATOR.search(plain(table.header.cell(columns.get("unit_price")))):
        columns.setdefault("quantity", counts[0])
    return replace(table, columns=columns)


def one_off_columns(table: Table) -> list[int]:
    """Beside a monthly column. Alone, they are the prices."""
    titles = list(map(plain, table.header.cells[:MOST_COLUMNS]))
    found = [at for at, title in enumerate(titles) if words.ONE_OFF.search(title)]
    found = [at for at in found if not re.search(r"\b(date|days|fecha|data|id|codigo)\b", titles[at])]
    is_monthly = any(words.MONTHLY.search(title) for at, title in enumerate(titles) if at not in found)
    return found if is_monthly else []


def _without_one_off(table: Table, columns: dict[str, int]) -> Table:
    if not (found := one_off_columns(table)):
        return table
    cells = ["" if at in found else cell for at, cell in enumerate(table.header.cells)]
    kept = {key: at for key, at in columns.items() if at not in found}
    free = {key: at for key, at in keys_in(cells).items() if at not in kept.values()}
    columns.clear()
    whole = [at for at in found if words.WHOLE.search(plain(table.header.cells[at]))]
    columns |= free | {"upfront": (whole or found)[-1]} | kept
    return Table(table.sheet, Row(table.header.number, cells), columns)


def _place_monthly(table: Table, columns: dict[str, int]) -> None:
    """An order form prints a rate, a monthly fee and a contract value side by side."""
    titles = dict(enumerate(map(plain, table.header.cells[:MOST_COLUMNS])))
    others = {column for key, column in columns.items() if key not in ("price", "amount")}
    fees = [at for at, title in titles.items() if at not in others and _MONTHLY_FEE.match(title)]
    if len(fees) != 1:
        return
    rates = [at for at, title in titles.items() if at != fees[0] and key_of(title) == "price"]
    if (
        rates
        or {"unit_price", "net_price"} & {*columns}
        or words.CONTRACT.match(plain(table.title("amount")))
    ):
        columns.pop("price", None)
        columns |= {"price": rates[0]} if rates else {}
        columns["amount" if columns.get("amount", fees[0]) == fees[0] else "monthly"] = fees[0]


def ends_in_amount(titles: Sequence[str]) -> bool:
    return len(titles) > 2 and key_of(BRACKETS.sub("", titles[-1])) == "amount"


def _numbers_the_columns(cells: Sequence[str]) -> bool:
    """A tender's form does so under its titles, so that they can refer to one another."""
    numbers = [int(x[1]) for cell in cells if (x := re.fullmatch(r"[(\[]?(\d\d?)[)\].]?( ?[=(].*)?", cell))]
    return len(numbers) == len(cells) > 3 and numbers[:2] == [1, 2] and numbers == sorted(set(numbers))


def split_at_headers(table: Table, rows: list[Row]) -> list[tuple[Table, list[Row]]]:
    """The table, and each one below it on the same sheet that has other columns."""
    parts: list[tuple[Table, list[Row]]] = [(table, [])]
    for row in rows:
        filled = [(at, cell) for at, cell in enumerate(row.cells[:MOST_COLUMNS]) if cell]
        if not parts[-1][1] and _numbers_the_columns([cell for _, cell in filled]):
            continue
        if len(filled) > 1 and not any(re.search(r"\d", words.A_YEAR.sub("", plain(x))) for _, x in filled):
            keys = keys_in(row.cells)
            if len(keys) > len(filled) / 2 and (has_prices(keys) or {"description", "quantity"} <= {*keys}):
                # Straight under a header, fewer titles are the rest of its own.
                if parts[-1][1] or len(keys) >= len(parts[-1][0].columns):
                    parts.append((settled(Table(table.sheet, row, keys)), []))
                continue
            if (
                parts[-1][1]
                and len(keys) == len(filled) > 2
                and keys.keys() <= _OF_A_SUMMARY
                and not row.cell(0)
            ):
                summed = {"description": 0, "amount": filled[-1][0]}
                parts.append((Table(table.sheet, row, summed), []))
                continue
            is_moved = parts[-1][1] and parts[-1][0].columns.get("amount") != filled[-1][0]
            if is_moved and ends_in_amount([cell for _, cell in filled]):
                parts.append((Table(table.sheet, row, keys | {"amount": filled[-1][0]}), []))
                continue
            if sum(cell == table.header.cell(at) for at, cell in filled) > 1:
                continue  # It is the header again, in words that we don't know.
        parts[-1][1].append(row)
    return parts
