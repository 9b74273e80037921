"""The rows under one reading of a header, sorted and proven."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest

from formats.quotes import configurations, words
from formats.quotes.blanks import drop_free_parts
from formats.quotes.body import Body, proven_mark
from formats.quotes.columns import other_readings
from formats.quotes.gross import take_out_tax
from formats.quotes.headers import split_at_headers
from formats.quotes.heading import Heading
from formats.quotes.prices import Prices
from formats.quotes.proving import prove
from formats.quotes.records import MAX_LINES, sum_of
from formats.quotes.sources import DocumentSheet
from formats.tables import Row, Table, plain
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import say

MAX_ROWS = 2_000
MAX_FILLED_CELLS = 50_000
_UNCOUNTED = ({"amount"}, {"unit_price", "amount"})


def rows_of(table: Table) -> list[Row]:
    rows = list(islice(table.rows(), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise BadInput(
            table.sheet.file,
            say("Has more than a quote's limit of {0} rows. Split the file.", exact(MAX_ROWS)),
        )
    if sum(len(row.cells) - row.cells.count("") for row in (*table.above, *rows)) > MAX_FILLED_CELLS:
        message = say(
            "Fills more than a quote's limit of {0} cells. Save the price table alone.",
            exact(MAX_FILLED_CELLS),
        )
        raise BadInput(table.sheet.file, message)
    return rows


def around(table: Table) -> list[Row]:
    """The rows that may give the quote's terms."""
    remarks = table.sheet.remarks if isinstance(table.sheet, DocumentSheet) else []
    return [*(Row(0, cells) for cells in remarks), *table.above]


def proven_body(prices: Prices, rows: list[Row], is_form: bool) -> Body:
    remarks = [row for row in rows if len(row.cells) - row.cells.count("") <= 2]
    body = Body(prices, is_form, Heading([*around(prices.table), *remarks], day_first=False).term_months())
    for caption in _first_alternative(prices.table, remarks):
        body.add(caption)
    for table, own in [(prices.table, rows)] if is_form else split_at_headers(prices.table, rows):
        if table is not prices.table and table.columns.keys() & {*words.PRICES, "quantity"} in _UNCOUNTED:
            table = next(other_readings(table, own), table)
        body.prices = replace(prices, table=table)
        if body.lines and _only_details(body, own):
            body.notes += [row for row in own if row in remarks]
            body.warnings.append(
                say(
                    "The table from row {0} details the lines above it, so it is not counted.",
                    table.header.number,
                )
            )
            continue
        if not is_form:
            own = _sums_as_rows(body.prices, _in_columns(table, _counts_apart(body.prices, own)))
            own = _repriced(body.prices, _narrow_box_in_columns(body.prices, own))
            own = _with_descriptions(body.prices, _named_by_heads(body.prices, own))
        for row in own:
            if not is_form or any(table.cell(row, key) for key in ("description", *words.PRICES)):
                body.add(row)
    if not is_form:
        sheet = prices.table.sheet
        prove(body, rows, scanned=isinstance(sheet, DocumentSheet) and sheet.format == "scan")
        take_out_tax(body, rows)
        if len(body.lines) > MAX_LINES:
            drop_free_parts(body)
    if not body.lines:
        raise BadInput(prices.table.at(prices.table.header), say("There is no price line under this header."))
    if len(body.lines) > MAX_LINES or len(body.sums) > MAX_LINES // 5:
        raise BadInput(
            prices.table.sheet.file,
            say(
                "Has more than an offer's limit of {0} lines or {1} totals. Split the quote.",
                MAX_LINES,
                MAX_LINES // 5,
            ),
        )
    return body


def tried_body(table: Table, rows: list[Row]) -> Body | None:
    with suppress(BadInput):
        return proven_body(Prices(table, proven_mark(table, rows)), rows, is_form=False)
    return None


def _first_alternative(table: Table, remarks: list[Row]) -> list[Row]:
    """Its caption stands above the header, and the others' under it."""

    def name(row: Row) -> str | None:
        found = words.ALTERNATIVE.match(plain(next(filter(None, row.cells), "")))
        return found and found[0]

    later = set(filter(None, map(name, remarks)))
    above = [row for row in around(table) if later and name(row) and name(row) not in later]
    return [Row(0, [next(filter(None, row.cells))]) for row in above[-1:]]


def _in_columns(table: Table, rows: list[Row]) -> list[Row]:
    """Sums that are written with their labels in one cell."""
    texts = ["".join(x.cells) if len(x.cells) - x.cells.count("") == 1 else "" for x in rows]
    found = list(rows)
    for at in words.written_sums(texts):
        if written := words.LABELLED_MONEY.fullmatch(texts[at].removesuffix(".")):
            found[at] = _sum_row(table, rows[at].number, written[1], written[2]) or rows[at]
    return found


def _sum_row(table: Table, number: int, label: str, figure: str) -> Row | None:
    columns = table.columns
    label_at = columns.get("description", columns.get("name"))
    figure_at = next((columns[key] for key in ("amount", *words.PRICES) if key in columns), None)
    if None in (label_at, figure_at):
        return None
    cells = {label_at: label, figure_at: figure}
    return Row(number, [cells.get(at, "") for at in range(len(table.header.cells))])


def _sums_as_rows(prices: Prices, rows: list[Row]) -> list[Row]:
    """A box of sums may have its labels in one row and its figures in the next."""
    found: list[Row] = []
    for row in rows:
        figures = {at: cell for at, cell in enumerate(row.cells) if cell}
        labels = {at: cell for at, cell in enumerate(found[-1].cells) if cell} if found else {}
        is_box = len(figures) > 1 and figures.keys() <= labels.keys()
        is_box = is_box and all(map(prices.is_number, figures.values()))
        is_box = is_box and not any(map(prices.is_number, labels.values()))
        if not (is_box and words.TOTAL.search(plain(labels[last := max(figures)]))):
            found.append(row)
            continue
        above = found.pop().number
        for at, figure in figures.items():
            # The total checks the whole box, so a base or a rate in it need not be understood.
            label = plain(labels[at])
            is_charge = words.CARRIAGE.search(label) and all(x.number != above for x in found[-1:])
            if is_charge and prices.number(figure):
                found.append(_sum_row(prices.table, above, labels[at], figure) or row)
            elif at == last or (words.names_a_tax(label) and "%" not in figure + labels[at][:1]):
                found.append(
                    _sum_row(prices.table, row.number if at == last else above, labels[at], figure) or row
                )
    return found


def _narrow_box_in_columns(prices: Prices, rows: list[Row]) -> list[Row]:
    """A box of sums and charges may be a table of its own, whose figures stand under no price."""
    table, found, in_box = prices.table, list(rows), False
    priced = {at for key, at in table.columns.items() if key in (*words.PRICES, "quantity")}
    for at, row in reversed(list(enumerate(rows))):
        filled = [(column, cell) for column, cell in enumerate(row.cells) if cell]
        is_pair = len(filled) == 2 and prices.is_number(filled[1][1]) and not prices.is_number(filled[0][1])
        is_pair = is_pair and bool(priced) and not min(priced) <= filled[1][0] <= max(priced)
        is_pair = is_pair and "%" not in filled[1][1]
        if in_box := is_pair and (in_box or bool(words.TOTAL.search(plain(filled[0][1])))):
            found[at] = _sum_row(table, row.number, filled[0][1], filled[1][1]) or row
    return found


def _counts_apart(prices: Prices, rows: list[Row]) -> list[Row]:
    """In a fixed-width font, one space may be all that parts a quantity from the words after it."""
    table, quiet, found = prices.table, replace(prices, ambiguous=[]), list[Row]()
    for row in rows:
        joined = re.fullmatch(r"(\d{1,5}) (.{5,})", table.cell(row, "quantity"))
        if joined and "description" in table.columns and table.cell(row, "description").isdecimal():
            price, amount = quiet.of(row, "unit_price"), quiet.of(row, "amount")
            if price and amount == int(joined[1]) * price:
                own = {table.columns["quantity"]: joined[1], table.columns["description"]: joined[2]}
                row = Row(row.number, [own.get(at, cell) for at, cell in enumerate(row.cells)])
        found.append(row)
    return found


def _repriced(prices: Prices, rows: list[Row]) -> list[Row]:
    """Under a struck-out or list price stands the lower one, with its amount or giving the row's own."""
    table, quiet, found = prices.table, replace(prices, ambiguous=[]), list[Row]()
    each = next((key for key in words.PRICES if key in table.columns), "amount")
    own = [table.columns.get(key) for key in (each, "amount")]
    is_list = words.LIST.search(plain(table.title(each)))
    worded = {table.columns.get("description")} if is_list else set()
    for row in rows:
        if found and {at for at, cell in enumerate(row.cells) if cell} - worded == {*own}:
            count, before = quiet.of(found[-1], "quantity"), quiet.of(found[-1], "amount")
            price, amount = quiet.of(row, each), quiet.of(row, "amount")
            least = 0 if is_list or not before else before / 2
            if count and before and price and amount == count * price and least < amount < before:
                pairs = zip_longest(found.pop().cells, row.cells, fillvalue="")
                row = Row(row.number, [new or old for old, new in pairs])
        elif found and not any(table.cell(row, key) for key in ("quantity", "amount")):
            count, price = quiet.of(found[-1], "quantity"), quiet.of(row, each)
            amount, before = quiet.of(found[-1], "amount"), quiet.of(found[-1], each)
            if count and price and before and price < before and amount == count * price:
                cells = [row.cell(at) if at == own[0] else x for at, x in enumerate(found[-1].cells)]
                row = Row(found.pop().number, cells)
        found.append(row)
    return found


def _named_by_heads(prices: Prices, rows: list[Row]) -> list[Row]:
    table = prices.table
    column = table.columns.get("description", table.columns.get("name"))

    def letter(row: Row) -> str:
        if any(table.cell(row, key) for key in words.PRICES):
            figures = sum(prices.is_number(table.cell(row, key), key) for key in ("quantity", *words.PRICES))
            return configurations.ITEM if figures > 1 else configurations.OTHER
        label = plain(row.cell(column))
        is_part = label and not (words.OPTIONAL.search(label) or words.ALTERNATIVE.match(label))
        return configurations.WORDS if is_part else configurations.OTHER

    named, parts = list(rows), set[int]()
    heads = configurations.heads_of("".join(map(letter, rows)))
    is_long = any(item - head > 2 for item, head in heads.items())
    for item, head in heads.items():
        first, cells = rows[head], dict(enumerate(rows[item].cells))
        is_sure = is_long or any(table.cell(first, key) for key in ("part", "quantity"))
        last = rows[item].cell(column) or rows[item - 1].cell(column)
        cells[column or 0] = configurations.described(first.cell(column), last, is_sure)
        named[item] = Row(rows[item].number, [cells.get(at, "") for at in range(max(cells) + 1)])
        parts.update(range(head, item))
    return [row for at, row in enumerate(named) if at not in parts]


def _with_descriptions(prices: Prices, rows: list[Row]) -> list[Row]:
    """An item's figures may stand on the row under its words."""
    table, merged = prices.table, list[Row]()
    figures = [key for key in ("quantity", *words.PRICES) if key in table.columns]
    names = [key for key in ("description", "name") if key in table.columns]
    for row in rows:
        is_item = sum(prices.is_number(table.cell(row, key), key) for key in figures) > 1
        if merged and is_item and not any(table.cell(row, key) for key in names):
            above = merged[-1]
            if any(table.cell(above, key) for key in names) and not any(
                table.cell(above, key) for key in figures
            ):
                pairs = zip_longest(merged.pop().cells, row.cells, fillvalue="")
                row = Row(row.number, [own or over for over, own in pairs])
        elif merged and _prices_the_item(prices, merged[-1], row):
            pairs = zip_longest(merged.pop().cells, row.cells, fillvalue="")
            row = Row(row.number, [over or own for over, own in pairs])
        merged.append(row)
    return merged


def _prices_the_item(prices: Prices, item: Row, row: Row) -> bool:
    """Under an item and its count, a row such as "Gross price" may multiply out with it."""
    if prices.table.cell(row, "quantity") or any(prices.table.cell(item, key) for key in words.PRICES):
        return False
    quiet = replace(prices, ambiguous=[])
    count, price = quiet.of(item, "quantity"), quiet.of(row, "unit_price")
    return bool(count and count > 1 and price and count * price == quiet.of(row, "amount"))


def _only_details(body: Body, rows: list[Row]) -> bool:
    """A later table that follows a total, and has no prices or comes to the same sum."""
    later = Body(body.prices, body.is_form, body.term_months)
    for row in rows:
        later.add(row)
    closed = bool(body.sums) and body.sums[-1].row > body.lines[-1].row
    return closed and bool(later.lines or not later.sums) and sum_of(later.lines) in (0, sum_of(body.lines))
