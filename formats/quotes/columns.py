"""The readings of a table's columns that its own arithmetic allows, whatever their titles say."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import islice, permutations, product

from formats.quotes import words
from formats.quotes.currencies import currencies_in
from formats.quotes.headers import MOST_COLUMNS, key_of, keys_in, one_off_columns
from formats.quotes.prices import LARGEST, agree, digits_of, is_whole, shares_in
from formats.quotes.spans import USUAL_TERMS
from formats.tables import Row, Table, Typed, plain
from formats.tables.numbers import meanings
from tco.units import MAX_MONTHS

_SAMPLED_ROWS = 40
_MOST_NUMERIC_COLUMNS = 10
_MOST_READINGS = 4
_MOST_DISCOUNTS = 3
_LEAST_SUM = 100
_NO_CHARGE = re.compile(r"\b(list|lista|msrp|savings?|disc\w*|desc\w*|month\w*|mrc|nrc|year|ano)\b")
Trio = tuple[int, int, int]


def values_of(cell: str) -> set[Decimal]:
    if not cell or "%" in cell:
        return set()
    digits = cell if isinstance(cell, Typed) else digits_of(digits_of(cell), "quantity")
    return {x for x in meanings(digits).values() if 0 < abs(x) <= LARGEST}


def products(rows: list[Row]) -> list[Trio]:
    """Columns of quantity, price and amount, where the first two multiply to the third in most rows."""
    found = _products(rows, with_discounts=False) or _products(rows, with_discounts=True)
    amounts = {amount for *_, amount in found}
    return [trio for trio in found if not (amounts & {*trio[:2]} and _adjusts(trio, amounts, rows))]


def _adjusts(trio: Trio, amounts: set[int], rows: list[Row]) -> bool:
    """Whether a later column is its base plus or minus its product, which is then a tax or a discount."""
    base, share = next(at for at in trio if at in amounts), trio[2]

    def is_adjusted(row: Row) -> bool:
        pairs = product(values_of(row.cell(base)), values_of(row.cell(share)))
        results = [x for whole, part in pairs if part < whole for x in (whole + part, whole - part)]
        later = (x for cell in row.cells[share + 1 : MOST_COLUMNS] for x in values_of(cell))
        return any(agree(x, result) for x in later for result in results)

    filled = list(islice((x for x in rows if all(values_of(x.cell(at)) for at in trio)), _SAMPLED_ROWS))
    return bool(filled) and all(map(is_adjusted, filled))


def _products(rows: list[Row], with_discounts: bool) -> list[Trio]:
    numbers = ((dict(enumerate(map(values_of, x.cells[:MOST_COLUMNS]))), x.cells) for x in rows)
    full = ((row, _discounts_in(cells)) for row, cells in numbers if sum(map(bool, row.values())) > 2)
    sample = list(islice(full, _SAMPLED_ROWS))
    columns = sorted({at for row, _ in sample for at in row if row[at]})[-_MOST_NUMERIC_COLUMNS:]
    proven: dict[Trio, int] = {}
    for quantity, price, amount in permutations(columns, 3):
        trio = quantity, price, amount
        filled = [(cells, off) for row, off in sample if all(cells := [row.get(at, set()) for at in trio])]
        # Small amounts prove nothing: line numbers multiply out too.
        filled = [(cells, off) for cells, off in filled if max(map(abs, cells[2])) > 9]
        factors = (_factors(cells, off if with_discounts else []) for cells, off in filled)
        holding = list(filter(None, factors)) if amount > price else []
        # Multiplication can't tell a quantity from a price, but quantities are whole and mostly smaller.
        counts_first = sum(is_whole(c) and (abs(p) > c > 0 or not is_whole(p)) for c, p in holding)
        if len(holding) > 0.6 * len(filled) and counts_first > len(holding) / 2:
            proven[trio] = len(holding)
    best = sorted(proven, key=lambda trio: (proven[trio], trio), reverse=True)[:_MOST_READINGS]
    return [trio for trio in best if proven[trio] >= proven[best[0]] / 2]


def _discounts_in(cells: list[str]) -> list[Decimal]:
    """Accounting programs print 4% as 4 or 4,00."""
    bare = (x for cell in cells if re.fullmatch(r"\d\d?([.,]\d\d)?", cell) for x in values_of(cell))
    return shares_in(cells) or [x / 100 for x in bare]


def _factors(cells: list[set[Decimal]], discounts: list[Decimal]) -> tuple[Decimal, Decimal] | None:
    counts, prices, amounts = map(sorted, cells)
    readings = product([Decimal(0), *discounts[:_MOST_DISCOUNTS]], counts, prices, amounts)
    return next(((c, p) for off, c, p, x in readings if abs(x) > 9 and agree(x, c * p * (1 - off), c)), None)


def other_readings(table: Table, rows: list[Row]) -> Iterator[Table]:
    for quantity, price, amount in products(rows):
        if {price, amount} & {*one_off_columns(table)} or quantity == table.columns.get("months"):
            continue
        if _is_a_share(table.header.cell(price)) or _is_a_share(table.header.cell(amount)):
            continue
        if price == table.columns.get("quantity"):
            quantity, price = price, quantity
        kept = {
            key: at
            for key, at in table.columns.items()
            if key not in (*words.PRICES, "quantity", "discount") and at not in (quantity, price, amount)
        }
        if (price, amount) == (table.columns.get("list_price"), table.columns.get("net_price")):
            own = {key: at for key, at in table.columns.items() if key != "net_price"}
            yield replace(table, columns=own | {"quantity": quantity, "amount": amount})
            continue
        yield replace(
            table, columns=named(kept, rows) | {"quantity": quantity, "unit_price": price, "amount": amount}
        )


def _is_a_share(title: str) -> bool:
    """An amount times a rate of tax or discount multiplies out and adds up, as a quantity and a price do."""
    said = plain(title)
    is_a_price = words.WITH_TAX.search(said) or words.WITHOUT_TAX.search(said)
    is_a_rate = "%" in title and key_of(title) not in words.PRICES
    return not is_a_price and bool(is_a_rate or words.names_a_tax(said) or key_of(title) == "discount")


def added_up(table: Table, rows: list[Row]) -> Iterator[Table]:
    """Whatever its title, a column may hold the amounts if its figures add up to one further down."""
    taken = {at for key, at in table.columns.items() if key not in (*words.PRICES, "per")}
    for at in reversed(range(min(len(table.header.cells), MOST_COLUMNS))):
        title = plain(table.header.cell(at))
        is_other = words.EACH.search(title) or words.LIST.search(title) or words.names_a_tax(title)
        if at not in taken and at != table.columns.get("amount") and not is_other and is_summed(at, rows):
            yield with_amounts_in(at, table)


def with_amounts_in(column: int, table: Table) -> Table:
    kept = {key: at for key, at in table.columns.items() if at != column}
    return replace(table, columns=kept | {"amount": column})


def is_summed(column: int, rows: list[Row]) -> bool:
    """Whether any row gives the sum of a run of its figures, in whichever column."""
    runs = list[Decimal]()
    for row in rows:
        figures = [x for cell in row.cells[:MOST_COLUMNS] for x in values_of(cell)] if runs[1:] else []
        if any(x in runs[:-1] for x in figures if x > _LEAST_SUM):
            return True
        if values := values_of(row.cell(column)):
            runs = [*(x + max(values) for x in runs[:1] + runs[1:][-_SAMPLED_ROWS:]), max(values)]
    return False


def _items(table: Table, rows: list[Row]) -> list[Row]:
    counted = (x for x in rows if all(values_of(table.cell(x, key)) for key in ("amount", "quantity")))
    return list(islice(counted, _SAMPLED_ROWS))


def multiples(table: Table, rows: list[Row]) -> dict[int, int]:
    """Each unused column right of the amounts that is a whole multiple of them, with that multiple."""
    own, found = table.columns.get("amount"), {}
    items = _items(table, rows)
    for at in range(own + 1, min(len(table.header.cells), MOST_COLUMNS)) if own is not None and items else ():
        title = table.header.cell(at)
        if at in table.columns.values() or words.LIST.search(plain(title)):
            continue
        if (code := currencies_in(table.title("amount"))) and currencies_in(title) - code:
            continue
        for meaning in (min, max):  # "1,800" is large in every cell or in none.
            ratios = [_times(row.cell(own), row.cell(at), meaning) for row in items]
            if all(ratios) and max(ratios) > 1:
                found[at] = max(ratios)
    return found


def _times(part: str, whole: str, meaning: Callable[[set[Decimal]], Decimal]) -> int:
    ratio = meaning(many) / meaning(values_of(part)) if (many := values_of(whole)) else Decimal(0)
    return int(ratio) if 1 <= ratio <= MAX_MONTHS and is_whole(ratio) else 0


def after_discounts(table: Table, rows: list[Row]) -> Table:
    """Where the amounts less a later column give one further right, that one is paid."""
    own, width = table.columns.get("amount"), min(len(table.header.cells), MOST_COLUMNS)
    items = _items(table, rows)
    off = keys_in(table.header.cells).get("discount")
    if own is None or off is None or not any(values_of(x.cell(off).rstrip("%")) for x in items):
        return table

    def is_net(row: Row, at: int) -> bool:
        pairs = product(values_of(row.cell(own)), values_of(row.cell(off).rstrip("% ")) or [Decimal(0)])
        nets = [y for whole, x in pairs for y in (whole - abs(x), whole * (1 - x), whole * (1 - x / 100))]
        return any(agree(net, each) for net in values_of(row.cell(at)) for each in nets)

    at = next((at for at in range(own + 1, width) if all(is_net(row, at) for row in items)), None)
    if at is None:
        return table
    kept = {key: column for key, column in table.columns.items() if column != at}
    return replace(table, columns=kept | {"amount": at, "discount": off})


def with_other_charges(table: Table, rows: list[Row]) -> Table:
    """Where the amounts and another column, such as of support or labour, add up to a third, that is paid."""
    own, titles = table.columns.get("amount"), table.header.cells[:MOST_COLUMNS]
    items = _items(table, rows)
    wholes = [
        at for at, title in enumerate(titles) if items and at > (own or 0) and key_of(title) == "amount"
    ]
    for added, whole in ((at, end) for end in wholes for at in range(1, end) if at != own):
        figures = [
            [max(values_of(x.cell(at)), default=Decimal(0)) for at in (own, added, whole)] for x in items
        ]
        # A tax or a margin is the same share of every line that bears it.
        shares = {round(float(extra / amount), 2) for amount, extra, _ in figures if extra}
        said = plain(f"{titles[added]} {titles[whole]}")
        is_charge = len(shares) > 1 and not (
            _NO_CHARGE.search(said) or words.names_a_tax(plain(titles[added]))
        )
        if is_charge and all(agree(c, a + b) for a, b, c in figures):
            kept = {key: at for key, at in table.columns.items() if key not in (*words.PRICES, "discount")}
            return replace(table, columns=kept | {"amount": whole})
    return table


def over_the_term(table: Table, rows: list[Row]) -> Iterator[Table]:
    """Where another column pays the amounts for a term, they are monthly and it is the contract's."""
    is_monthly = words.MONTHLY.search(plain(table.title("amount")))
    terms = {
        at: times
        for at, times in multiples(table, rows).items()
        if times in USUAL_TERMS or (is_monthly and _is_plain_total(table.header.cell(at)))
    }
    for at in sorted(terms, key=terms.__getitem__)[-1:]:
        # A year's cost is often shown beside the month's, whatever the term.
        if terms[at] > 12 or not words.YEARLY.search(plain(table.header.cell(at))):
            yield replace(table, columns={**table.columns, "monthly": table.columns["amount"], "amount": at})


def _is_plain_total(title: str) -> bool:
    """Not a quarter's, a deposit's or one in another currency."""
    return bool(
        re.fullmatch(
            r"((line|extended|ext|total|price|amount|cost|value|importe|valor|usd) ?)+", plain(title)
        )
    )


def named(columns: dict[str, int], rows: list[Row]) -> dict[str, int]:
    """Without a title for it, the description is the column with the most words."""
    worded = [row for row in rows if sum(map(bool, row.cells)) > 2] or rows
    if "description" in columns or _letters(worded, columns.get("name")) > len(worded[:_SAMPLED_ROWS]):
        return columns
    taken = {at for key, at in columns.items() if key != "part"}
    free = set(range(min(max(len(row.cells) for row in rows), MOST_COLUMNS))) - taken
    widest = max(sorted(free), key=lambda at: _letters(worded, at), default=None)
    if widest is None or widest == columns.get("part"):
        return columns
    return columns | {"description": widest}


def _letters(rows: list[Row], column: int | None) -> int:
    cells = [row.cell(column) for row in rows[:_SAMPLED_ROWS]]
    cells = cells[:1] if len(set(cells)) == 1 else cells  # A flat export names the seller in every row.
    return sum(sum(map(str.isalpha, cell)) * (1 + (" " in cell)) for cell in cells)


def _spanning_title(table: Table) -> str:
    """In the row above the header, "List" and "Customer" may each stand over a price and its amount."""
    at = table.columns.get("amount", 0)
    over = [row for row in table.above[-1:] if at and row.number == table.header.number - 1]
    return next((plain(row.cell(at) or row.cell(at - 1)) for row in over if not row.cell(0)), "")


def is_list_or_lease(table: Table, rows: list[Row]) -> bool:
    """Whether its prices are what a buyer would not pay, where the table has others."""
    said = plain(
        " ".join(table.title(key) for key in ("amount", "net_price", "unit_price")).strip()
        or table.title("list_price")
    )
    if words.LIST.search(f"{said} {_spanning_title(table)}") or words.LEASE.search(said):
        return True
    amounts = table.columns.get("amount")
    if amounts is None or not words.MONTHLY.search(said):
        return False
    # A lease is the same small share of every line's price.
    for *_, other in products(rows):
        pairs = [(values_of(row.cell(amounts)), values_of(row.cell(other))) for row in rows]
        shares = [min(own) / min(theirs) for own, theirs in pairs if own and theirs]
        if (
            len(shares) > 1
            and max(shares) - min(shares) < Decimal("0.0005")
            and Decimal("0.01") < shares[0] < Decimal("0.06")
        ):
            return not words.CONTRACT.match(plain(table.header.cell(other))) and not is_whole(1 / shares[0])
    return False
