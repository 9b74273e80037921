"""What may explain a last total that does not hold. Each is taken only if the total then holds."""

import math
import re
from dataclasses import replace
from decimal import Decimal
from itertools import chain, combinations

from formats.quotes import words
from formats.quotes.body import Body, unsigned
from formats.quotes.currencies import currencies_in
from formats.quotes.holding import closing_total, holds
from formats.quotes.prices import agree
from formats.quotes.records import QuoteLine, Sum, sum_of
from formats.quotes.sections import is_bare
from formats.quotes.spans import over_its_term
from formats.tables import plain
from formats.tables.numbers import meanings
from tco.words import say

_MOST_DOUBTFUL_SUMS = 8


def _open_total(body: Body) -> Sum | None:
    """The last one, if it does not hold."""
    last = next((x for x in reversed(body.sums) if x.kind != "tax" and x.amount), None)
    return None if last is None or holds(last, body.lines, body.sums) else last


def count_charges_called_totals(body: Body) -> None:
    """ "Freight total" is a line if a later total needs it, as is the total of a lot of unpriced parts."""
    if not (last := _open_total(body)):
        return
    doubtful = [x for x in body.sums if x.kind != "tax" and x.amount and x.row < last.row and x.label]
    starts = dict(zip(body.sums, [0, *(x.row for x in body.sums)], strict=False))
    lots = tuple(x for x in doubtful if not sum_of(y for y in body.lines if starts[x] < y.row < x.row))
    some = (x for size in (1, 2, 3) for x in combinations(doubtful[-_MOST_DOUBTFUL_SUMS:], size))
    for chosen in chain(some, (lots[:count] for count in range(len(lots), 3, -1))):
        charges = [QuoteLine(x.row, x.label.rstrip(": "), amount=x.amount) for x in chosen]
        lines = sorted([*body.lines, *charges], key=lambda line: line.row)
        if holds(last, lines, body.sums) and not any(holds(x, body.lines, body.sums) for x in chosen):
            body.lines, body.sums = lines, [x for x in body.sums if x not in chosen]
            return


def move_leading_total(body: Body) -> None:
    """A box of sums may begin with its total, and list the tax and the charges in it underneath."""
    end = max((x.row for x in body.lines if not is_bare(x) and x.amount), default=0)
    box = [x for x in body.sums if x.row > end]
    if len(box) < 2 or box[0].kind != "total" or holds(box[0], body.lines, body.sums):
        return
    late = [line for line, _ in body.late]
    moved = replace(box[0], row=max([box[-1].row, *(x.row for x in (*body.lines, *late))]) + 1)
    if any(holds(moved, lines, body.sums) for lines in (body.lines, [*body.lines, *late])):
        body.sums = [*(x for x in body.sums if x is not box[0]), moved]


def drop_tax_bases(body: Body) -> None:
    """A tax's rate may have a row of its own. The part of the price that it applies to is no charge."""
    taxes = [x for x in body.sums if x.kind == "tax"]
    stated = [x for x in taxes if "rate" in plain(x.label).split() and (x.amount or 0) < 1]
    body.sums = [x for x in body.sums if x not in stated]
    rates = [(x, y) for x in taxes for y in (words.percentage_in(x.label), *(each.amount for each in stated))]
    bases = [
        line
        for line in filter(is_bare, body.lines)
        if any(rate and x.amount and agree(x.amount, rate * sum_of([line])) for x, rate in rates)
    ]
    lines = [line for line in body.lines if line not in bases]
    if (last := _open_total(body)) and holds(last, lines, body.sums):
        body.lines = lines


def count_lone_prices(body: Body) -> None:
    """A price with no quantity and no amount counts once, if the total needs it."""
    if last := _open_total(body):
        lines = [
            x._replace(amount=x.unit_price, doubt="")
            if x.amount is None and "quantity" not in x.stated and x.unit_price
            else x
            for x in body.lines
        ]
        body.lines = lines if holds(last, lines, body.sums) else body.lines


def extend_rates(body: Body) -> None:
    """A rate with a term and no amount pays for that term, if the total needs it."""
    lines = list(map(over_its_term, body.lines))
    if (last := _open_total(body)) and holds(last, lines, body.sums):
        body.lines = lines


def leave_out_unextended(body: Body) -> None:
    """A price with a blank amount is a rate, an upgrade or a part's, if the total holds only without it."""
    blank = [
        x
        for x in body.lines
        if x.state == "priced"
        and x.unit_price is not None
        and x.amount != 0
        and not x.span
        and "amount" not in x.stated
    ]
    last = next((x for x in reversed(body.sums) if x.kind != "tax" and x.amount), None)
    lines = [x._replace(state="optional", doubt="") if x in blank else x for x in body.lines]
    is_a_section = any(x.amount and not sum_of(y for y in lines if y.row < x.row) for x in body.sums[:1])
    if last and blank and not is_a_section and holds(last, lines, body.sums):
        body.lines = lines
        body.warnings += [
            say("Row {0} (“{1}”) has no amount, and the total holds without it.", x.row, x.description)
            for x in blank
        ]


def leave_out_bracketed(body: Body) -> None:
    """Brackets around the amount of an item with a positive price may mark an option, and no credit."""
    options = {
        x.row: x._replace(amount=-x.amount, state="optional", doubt="")
        for x in body.lines
        if x.amount and x.quantity and x.unit_price and x.stated.get("amount", "").startswith("(")
        if 0 < -x.amount == x.quantity * x.unit_price
    }
    lines = [options.get(x.row, x) for x in body.lines]
    if (last := _open_total(body)) and holds(last, lines, body.sums):
        body.lines = lines
        body.warnings += [
            say("Row {0} (“{1}”) is optional, so it is not in the total.", x.row, x.description)
            for x in options.values()
        ]


def find_late_total(body: Body) -> None:
    """A last figure, whatever it is called, may add up the sections' totals and any discount or freight."""
    if not body.late or (len(body.late) == 1 and not _open_total(body)):
        return
    end = total.row if (total := _open_total(body)) and total.row > body.late[0][0].row else math.inf
    *charges, last = [line for line, _ in body.late if line.row < end]
    labels = [plain(line.description) for line in charges]
    if not (
        _open_total(body) or all(words.DISCOUNT.fullmatch(x) or words.A_CHARGE.search(x) for x in labels)
    ):
        return
    stated = Sum(last.row, "total", last.description[:200], last.amount)
    if holds(stated, [*body.lines, *charges], body.sums):
        body.sums = sorted([*body.sums, stated], key=lambda each: each.row)
        body.notes = [row for row in body.notes if row.number != last.row]
        body.warnings.remove(body.late.pop(len(charges))[1])


def count_agreed_price(body: Body) -> None:
    """Under the lines' total stands a lower price, and the tax and the last total follow from that."""
    if not ((last := _open_total(body)) and (closing := closing_total(body))):
        return
    whole = sum_of(body.lines)
    for line, warning in body.late[:1]:
        label, price = plain(line.description), abs(line.amount or Decimal(0))
        is_price = words.PRICE.search(label) and not (
            words.BALANCE.search(label) or words.PAYMENT.search(label)
        )
        off = QuoteLine(line.row, say("Discount: {0}", line.description), amount=price - whole)
        is_lower = closing.row < line.row < last.row and whole / 2 < price < whole
        if is_price and is_lower and holds(last, [*body.lines, off], body.sums):
            body.lines, body.late = [*body.lines, off], body.late[1:]
            body.notes = [row for row in body.notes if row.number != line.row]
            body.warnings.remove(warning)


def count_late_charges(body: Body) -> None:
    """Freight after the total of the goods is a line, if the last total needs it."""
    if last := _open_total(body):
        late = {
            line.row: (line, warning) for line, warning in body.late if line.row < last.row and line.amount
        }
        charges = [
            x._replace(amount=-abs(x.amount))
            if x.amount and words.names_a_payment(plain(x.description))
            else x
            for x, _ in late.values()
        ]
        lines = sorted([*body.lines, *charges], key=lambda line: line.row)
        if not holds(last, lines, body.sums):  # A security deposit is added.
            lines = sorted([*body.lines, *(line for line, _ in late.values())], key=lambda line: line.row)
        if holds(last, lines, body.sums):
            body.lines, body.notes = lines, [row for row in body.notes if row.number not in late]
            body.warnings = [x for x in body.warnings if all(x != warning for _, warning in late.values())]


def find_deductions(body: Body) -> None:
    """A credit or a withheld tax is often printed without its sign, and the total then subtracts it."""
    if not (last := _open_total(body)):
        return
    for tax in [x for x in body.sums if x.kind == "tax" and x.amount][-_MOST_DOUBTFUL_SUMS:]:
        sums = [replace(x, amount=-x.amount) if x is tax and x.amount else x for x in body.sums]
        if holds(last, body.lines, sums):
            body.sums = sums
            return
    # Only under a subtotal, or where its words say so. Any line is half of some gap.
    bare = [(x, plain(x.description)) for x in body.lines if is_bare(x) and (x.amount or 0) > 0]
    under = [
        x
        for x, label in bare
        if body.sums[0].row < x.row or words.CREDIT.search(label) or words.names_a_payment(label)
    ]
    for line in under[-_MOST_DOUBTFUL_SUMS:]:
        lines = [x._replace(amount=-x.amount) if x is line and x.amount else x for x in body.lines]
        if holds(last, lines, body.sums) and not words.CARRIAGE.fullmatch(plain(line.description)):
            body.lines = lines
            if not words.names_a_payment(plain(line.description)):
                body.warnings.append(unsigned(line.row))
            return


def drop_converted_total(body: Body) -> None:
    """The total is given again in another currency, at a rate that the quote prints."""
    if (last := _open_total(body)) and (closing := closing_total(body)) and currencies_in(last.label):
        texts = [last.label, *(cell for row in body.notes[-20:] for cell in row.cells)]
        written = (x for text in texts for x in re.findall(r"\d[\d.,]*\d", text[:200]))
        rates = (rate for x in written for rate in meanings(x).values())
        if any(agree(last.amount or Decimal(0), (closing.amount or 0) * rate) for rate in rates):
            body.sums = [x for x in body.sums if x is not last]
