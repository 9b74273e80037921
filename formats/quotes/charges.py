"""A column of one-off charges beside the monthly ones. Each column is proven by its own totals."""

from dataclasses import replace

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.holding import closing_total
from formats.quotes.prices import Prices
from formats.quotes.reading import proven_body
from formats.quotes.records import PAID_ONCE, QuoteLine, sum_of
from formats.quotes.sections import is_bare
from formats.tables import Row, Typed, plain
from tco.words import say

_SHARED = ("name", "description", "part", "currency", "quantity")


def bodies_of(prices: Prices, rows: list[Row]) -> list[Body]:
    """The table's lines, and then those of its one-off column if it has one."""
    table = prices.table
    # What is paid up front is a part of the rent, and no charge of its own.
    is_charge = "upfront" in table.columns and not words.PREPAID.search(plain(table.title("upfront")))
    charged = [row for row in rows if is_charge and prices.of(row, "upfront")]
    rents = [x for x in rows if x not in charged or any(prices.of(x, key) for key in words.PRICES)]
    if not charged or not rents:
        return [proven_body(prices, rows, is_form=False)]
    columns = {key: at for key, at in table.columns.items() if key != "upfront"}
    rents = [_without(_less_the_charge(prices, row), table.columns["upfront"]) for row in rents]
    monthly = proven_body(replace(prices, table=replace(table, columns=columns)), rents, is_form=False)
    return [monthly, _one_off(prices, charged)]


def _without(row: Row, column: int) -> Row:
    """A row of totals has a figure for each column, and the other's must not be taken for this one's."""
    return Row(row.number, ["" if at == column else cell for at, cell in enumerate(row.cells)])


def _less_the_charge(prices: Prices, row: Row) -> Row:
    """A contract value may count the charge with the months."""
    charge, monthly, whole = (prices.of(row, key) for key in ("upfront", "monthly", "amount"))
    count, each, months = (prices.of(row, key) for key in ("quantity", "unit_price", "months"))
    if not (charge and whole):
        return row
    if count and each and months and whole == count * (each * months + charge):
        charge *= count
    elif "monthly" not in prices.table.columns or (
        (whole - charge) % monthly if monthly else whole != charge
    ):
        return row
    cells = list(row.cells)
    cells[prices.table.columns["amount"]] = Typed(whole - charge)
    return Row(row.number, cells)


def _one_off(prices: Prices, rows: list[Row]) -> Body:
    table, title = prices.table, plain(prices.table.title("upfront"))
    kept = {key: at for key, at in table.columns.items() if key in _SHARED}
    is_each, is_whole = words.EACH.search(title), words.WHOLE.search(title)
    keys = ["amount", "unit_price"]
    if is_each or not (is_whole or "amount" in table.columns):
        keys.reverse()
    readings = [
        proven_body(
            replace(prices, table=replace(table, columns=kept | {key: table.columns["upfront"]})), rows, False
        )
        for key in keys
    ]
    body = max(readings, key=lambda each: bool(closing_total(each)))
    if not (is_each or is_whole or closing_total(body)):
        doubt = say("Its price may be for one item or for the whole line.")
        body.lines = [x._replace(doubt=doubt) if (x.quantity or 1) > 1 else x for x in body.lines]
    return body


def with_charges(bodies: list[Body], last_row: int) -> list[QuoteLine]:
    """A row's number names one line, so its second line is numbered after the file's last row."""
    charged = [sum_of(body.lines) for body in bodies[1:]]
    # Where the amounts hold the charges too, a summary under them gives the charges again.
    again = [x for x in bodies[0].lines if is_bare(x) and x.amount in charged]
    lines = [x for x in bodies[0].lines if not (x in again and words.ONE_OFF.search(plain(x.description)))]
    taken = {line.row for line in lines}
    for body in bodies[1:]:
        title = body.prices.table.title("amount") or body.prices.table.title("unit_price")
        for line in body.lines:
            line = line._replace(basis=PAID_ONCE, span=None, months=None, component=False)
            if line.row in taken:
                last_row += 1
                description = f"{line.description} ({title})"[:400]
                line = line._replace(row=last_row, beside=line.row, description=description)
            lines.append(line)
    return sorted(lines, key=lambda line: line.place)
