"""Rows that may be no part of the price, where no sum shows which they are."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.currencies import MONEY
from formats.quotes.prices import Prices
from formats.quotes.records import QuoteLine, sum_of
from formats.quotes.sections import is_bare
from formats.tables import Row, Table, plain
from tco.words import say

MAY_BE_A_TAX = say("It is a share of the lines above it. If it is a tax, leave it out.")
_YES = ("true", "yes", "1", "y", "x", "si", "sim")
_NO = ("false", "no", "n", "nao")
_COUNTED = re.compile(r"(included?|incluido|incluir)( in total)?|selected")
_INSTEAD = re.compile(r"alternativ[eoa]( item| position)?|(not (included )?in|excluded from)( the)? total")


def ticked_as_optional(lines: list[QuoteLine], table: Table, rows: list[Row]) -> list[QuoteLine]:
    columns = [at for at, title in enumerate(table.header.cells) if words.OPTIONAL.fullmatch(plain(title))]
    ticked = {x.number for x in rows for at in columns if plain(x.cell(at)) in _YES}
    columns = [at for at, x in enumerate(table.header.cells) if _COUNTED.fullmatch(plain(x))]
    ticked |= {x.number for x in rows for at in columns if plain(x.cell(at)) in _NO}
    return [line for line in lines if line.row in ticked and line.state == "priced"]


def noted_as_optional(lines: list[QuoteLine], rows: list[Row]) -> list[QuoteLine]:
    """In any cell, such as one of remarks. "Optional rails included" is about something else."""
    cells = {row.number: row.cells for row in rows}
    return [
        line
        for line in lines
        if line.state == "priced"
        and any(
            words.OPTIONAL.fullmatch(said := plain(clause)) or _INSTEAD.fullmatch(said) or cell[0] == "☐"
            for cell in cells.get(line.row, ())
            if re.search("(?i)op|alt|total|☐", cell)
            for clause in re.split(r"[,;:(.]| [-–—] ", cell[:200])
        )
    ]


def summed_as_optional(body: Body) -> Iterator[QuoteLine]:
    """The section that an "Optional subtotal" adds up."""
    for before, stated in pairwise(body.sums):
        if words.OPTIONAL.match(plain(stated.label)):
            section = [x for x in body.lines if before.row < x.row < stated.row and x.state == "priced"]
            yield from section if sum_of(section) == stated.amount else ()


def with_stated_discounts(lines: list[QuoteLine], texts: Iterable[str], prices: Prices) -> list[QuoteLine]:
    """Amounts that fall short of quantity x price are explained, if the quote names that much off."""
    short = {
        x.row: x.quantity * x.unit_price - x.amount
        for x in lines
        if x.doubt and x.quantity and x.unit_price and x.amount
    }
    quiet = replace(prices, ambiguous=[])
    named = {
        abs(quiet.number(x) or 0)
        for text in texts
        if short and words.OFF.search(plain(text))
        for x in MONEY.findall(text)
    }
    is_named = sum(short.values()) in named - {0}
    return [x._replace(explained=True) if is_named and x.row in short else x for x in lines]


def doubt_wholes(body: Body, parts: list[QuoteLine], proven_to_row: int) -> None:
    """Counted with its parts, a bundle is paid twice."""
    rows = {line.row for line in parts if line.row > proven_to_row}
    doubt = say("The rows under it add up to it. If they are its parts, leave them out.")
    for at, (line, below) in enumerate(zip(body.lines, body.lines[1:], strict=False)):
        if below.row in rows and line.row not in rows:
            body.lines[at] = line._replace(doubt=line.doubt or doubt)


def doubt_a_last_figure(body: Body, proven_to_row: int) -> None:
    """Far above the items before it, it may be the total of lines that were not read."""
    *above, last = body.lines or [QuoteLine(0, "")]
    has_items = any(x.quantity and x.amount for x in above)
    if has_items and is_bare(last) and last.row > proven_to_row and sum_of([last]) > sum_of(above):
        doubt = say("It is more than all the lines above it. If it is their total, some are missing.")
        body.lines[-1] = last._replace(doubt=last.doubt or doubt)


def _leads_to_a_balance(line: QuoteLine, body: Body) -> bool:
    """Whatever it is called, it stands after a total or before what is left to pay."""
    totals = [x for x in body.sums if x.kind == "total"]
    is_closed = len(totals) == 2 and totals[0].row < line.row < totals[1].row
    return is_closed or any(x.row > line.row and words.BALANCE.search(plain(x.label)) for x in body.sums)


def doubt_payments(body: Body, proven_to_row: int) -> None:
    """A deposit is a part of the price. A balance that subtracts it holds, and is still not the price."""
    first_tax = min((x.row for x in body.sums if x.kind == "tax" and x.amount), default=None)
    has_items = any(not is_bare(line) for line in body.lines[:1])
    for line in [x for x in body.lines[1:] if is_bare(x) or (x.amount or 0) < 0]:
        at, label, amount = body.lines.index(line), plain(line.description), line.amount or 0
        share = words.percentage_in(line.description)
        is_term = words.term_months_of(label)  # "3 years prepaid"
        is_payment = (words.PREPAID.search(label) or words.names_a_payment(label)) and not is_term
        is_share = share and amount == round(share * sum_of(body.lines[:at]), 2)
        is_open = line.row > proven_to_row and amount > 0 and (is_share or (has_items and is_payment))
        is_after_tax = (
            first_tax and line.row > first_tax and is_bare(line) and not words.DISCOUNT.fullmatch(label)
        )
        is_reduction = words.OFF.match(label) or words.DISCOUNT.fullmatch(label) or words.CREDIT.search(label)
        is_placed = is_bare(line) and _leads_to_a_balance(line, body)
        may_be_paid = not is_reduction and (words.PAYMENT.search(label) or is_placed)
        may_be_tax = is_after_tax and (amount <= -1 or (share and not words.CARRIAGE.search(label)))
        if is_open and is_share and is_payment:
            body.lines.remove(line)
            body.notes.append(Row(line.row, list(line.stated.values())))
            body.warnings.append(
                say(
                    "Row {0} (“{1}”) is taken for a remark, so it is not counted.", line.row, line.description
                )
            )
        elif amount and is_bare(line) and words.is_partly_tax(label):
            doubt = say("It holds a tax too. Take out any tax that you recover.")
            body.lines[at] = line._replace(doubt=line.doubt or doubt)
        elif is_open or may_be_tax or (amount < 0 and ((is_payment and is_bare(line)) or may_be_paid)):
            doubt = say("It may be a payment or a tax, and no part of the price. If so, leave it out.")
            body.lines[at] = line._replace(doubt=line.doubt or doubt)
