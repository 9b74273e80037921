"""Words have proposed what each row is. Here the document's own sums decide.

A row changes its part only where the structure explains it. Any line could be dropped to make a wrong total
come out, so a gap that nothing explains stays a gap.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, product
from typing import Literal

from formats.quotes import words
from formats.quotes.blanks import drop_unpriced_parts, warn_left_out
from formats.quotes.body import Body, unsigned
from formats.quotes.gaps import (
    count_agreed_price,
    count_charges_called_totals,
    count_late_charges,
    count_lone_prices,
    drop_converted_total,
    drop_tax_bases,
    extend_rates,
    find_deductions,
    find_late_total,
    leave_out_bracketed,
    leave_out_unextended,
    move_leading_total,
)
from formats.quotes.headers import MOST_COLUMNS
from formats.quotes.holding import closing_total, holds, proven_row
from formats.quotes.payments import leave_out_payments
from formats.quotes.prices import agree, is_whole
from formats.quotes.recap import drop_recaps, mark_one_offs, part_by_period, run_over_the_term
from formats.quotes.records import QuoteLine, Sum, sum_of
from formats.quotes.recount import recounted
from formats.quotes.sections import is_bare, multiply_configurations, priced_headings, split_totals
from formats.quotes.unproven import (
    MAY_BE_A_TAX,
    doubt_a_last_figure,
    doubt_payments,
    doubt_wholes,
    noted_as_optional,
    summed_as_optional,
    ticked_as_optional,
)
from formats.tables import Row, plain
from tco.words import say

_MOST_PARTS = 80
_MOST_MISREAD = 4


def prove(body: Body, rows: list[Row], scanned: bool) -> None:
    """Keeps the first reading under which the totals hold furthest down."""
    # An empty section's total proves nothing.
    body.sums = [x for x in body.sums if x.amount != 0 or x.kind == "tax" or x is body.sums[-1]]
    # Nor does the balance of an order that is paid in full.
    body.sums = [x for x in body.sums if x.amount != 0 or not words.BALANCE.search(plain(x.label))]
    multiply_configurations(body, rows)
    drop_recaps(body)
    mark_one_offs(body)
    part_by_period(body)
    run_over_the_term(body)
    _leave_out_noted_options(body, rows)
    as_labelled = _copy(body)
    _prove_as_labelled(body, rows, scanned)
    other = recounted(as_labelled, rows) if _falls_short(body) else None
    if other and other.sums[-1].row > proven_row(body.lines, body.sums):
        vars(body).update(vars(other))
        drop_unpriced_parts(body, body.sums[-1].row)


def _copy(body: Body) -> Body:
    lists = {name: list(getattr(body, name)) for name in ("lines", "sums", "notes", "warnings", "late")}
    return replace(body, **lists)  # type: ignore[arg-type]


def _falls_short(body: Body) -> bool:
    closing, last = closing_total(body), [x for x in body.sums if x.kind != "tax" and x.amount][-1:]
    ends_the_quote = (
        closing and [closing] == last and not sum_of(x for x in body.lines if x.row > closing.row)
    )
    return not (ends_the_quote or body.options)


def _prove_as_labelled(body: Body, rows: list[Row], scanned: bool) -> None:
    _drop_figures_about_lines(body)
    parts = _breakdowns(body)
    # A list price with no net price beside it only breaks down the line above.
    listed = [x for x in body.lines if x.stated.keys() & {*words.PRICES} == {"list_price"} and x.doubt]
    # Round prices add up to one another by chance. Three of them, or any with cents, hardly do.
    is_sure = (
        len(parts) > 2 or any(not is_whole(_figure(x)) for x in parts) or not any(x.amount for x in parts)
    )
    ways = [parts, []] if is_sure else [[], parts]
    readings, tried = [], [*ways[: 1 + bool(parts)], *[[*parts, *listed]] * bool(listed)]
    for lines, left_out in product(_as_printed(body.lines) if scanned else [body.lines], tried):
        reading = _copy(body)
        reading.lines = [line for line in lines if all(line.row != each.row for each in left_out)]
        warn_left_out(
            reading, left_out, say("They break down the line above them, so they are not counted again.")
        )
        _set_aside_other_sums(reading, rows)
        _find_unlabelled_sums(reading)
        _drop_repeats(reading)
        count_charges_called_totals(reading)
        readings.append(reading)
    vars(body).update(vars(max(readings, key=lambda each: proven_row(each.lines, each.sums))))
    move_leading_total(body)
    drop_tax_bases(body)
    count_lone_prices(body)
    extend_rates(body)
    leave_out_unextended(body)
    find_late_total(body)
    count_agreed_price(body)
    count_late_charges(body)
    find_deductions(body)
    drop_converted_total(body)
    _find_wrong_sums(body)
    leave_out_bracketed(body)
    find_late_total(body)
    count_late_charges(body)  # A total that was just found may need them.
    if closing := closing_total(body):
        _drop_figures_about_tax(body, closing)
        _leave_out_what_follows(body, closing)
        _doubt_a_nameless_tax(body, closing)
        drop_unpriced_parts(body, closing.row)
    leave_out_payments(body, closing.row if closing else 0)
    proven_to_row = max((x.row for x in body.sums if x.kind != "tax"), default=0)
    doubt_wholes(body, parts, proven_to_row)
    doubt_a_last_figure(body, proven_to_row)
    doubt_payments(body, proven_to_row)


def _leave_out_noted_options(body: Body, rows: list[Row]) -> None:
    """Unless a total counts them."""
    marked = [*noted_as_optional(body.lines, rows), *summed_as_optional(body)]
    marked += ticked_as_optional(body.lines, body.prices.table, rows)
    noted = [line for line in body.lines if line in marked]
    lines = [line._replace(state="optional") if line in noted else line for line in body.lines]
    if noted and proven_row(lines, body.sums) >= proven_row(body.lines, body.sums):
        body.lines = lines
        body.warnings += [
            say("Row {0} (“{1}”) is optional, so it is not in the total.", x.row, x.description)
            for x in noted
        ]


def _drop_figures_about_lines(body: Body) -> None:
    for find in (priced_headings, split_totals):
        found = find(body.lines)
        lines = [line for line in body.lines if line not in found]
        gain = proven_row(lines, body.sums) - proven_row(body.lines, body.sums)
        # With no total to decide, one heading may equal the item under it by chance, and two hardly do.
        is_sure = find is priced_headings or not any(is_bare(x) for x in lines[:1])
        if gain > 0 or (gain == 0 and len(found) > 1 and is_sure):
            body.lines = lines
            warn_left_out(body, found, say("They add up other lines, so they are not counted again."))


def _as_printed(lines: list[QuoteLine]) -> Iterator[list[QuoteLine]]:
    """What a scan may have said. Two of a row's three figures give the third, and the total tells which."""
    choices: list[list[QuoteLine]] = []
    for line in lines:
        count, price, amount = line.quantity, line.unit_price, line.amount
        if count is None and price and amount and amount % price == 0:
            line = line._replace(quantity=amount / price)
        is_misread = (line.doubt or amount is None) and sum(len(each) > 1 for each in choices) < _MOST_MISREAD
        doubt = say("The scan is unclear here, and the amount is taken from the quantity and price.")
        amounts = [count * price] if is_misread and count and price else []
        choices.append([line, *(line._replace(amount=x, doubt=doubt, explained=True) for x in amounts)])
    return map(list, product(*choices))


def _figure(line: QuoteLine) -> Decimal:
    """A part's share of its line may stand in any column."""
    return line.amount or ("quantity" not in line.stated and line.unit_price) or Decimal(0)


def _breakdowns(body: Body) -> list[QuoteLine]:
    """The rows that add up to the item above them, and so may be its parts."""
    found, at = list[QuoteLine](), 0
    while at < len(body.lines):
        whole, below = body.lines[at], body.lines[at + 1 : at + 1 + _MOST_PARTS]
        end = min((stated.row for stated in body.sums if stated.row > whole.row), default=math.inf)
        runs = list(accumulate(_figure(x) for x in below if x.row < end))
        # The parts may be those of one item, or of all.
        figure = next((x for x in (whole.amount, whole.unit_price) if x and x in runs), None)
        parts = below[: runs.index(figure) + 1] if figure else []
        if sum(_figure(x) > 0 for x in parts) < 2 or any(_figure(x) < 0 for x in parts):
            parts = []
        found += parts
        at += 1 + len(parts)
    return found


def _find_unlabelled_sums(body: Body) -> None:
    """A row that equals the sum of the rows above it is a total, whatever it is called."""
    lines: list[QuoteLine] = []
    for line in body.lines:
        # Where no column gives amounts, the sums stand under the prices.
        figure = line if "amount" in body.prices.table.columns else line._replace(amount=_figure(line))
        is_one = figure.amount and lines and _may_be_a_sum(figure, lines, body)
        if is_one and (kind := _kind_of_sum(figure, lines, body)):
            stated = Sum(
                line.row, kind, line.description[:200], figure.amount, body.options.get(line.row, "")
            )
            body.sums = sorted([*body.sums, stated], key=lambda x: x.row)
        else:
            lines.append(line)
    # A charge may equal the lines above it by chance, and then a later total counts both.
    if proven_row(lines, body.sums) >= proven_row(body.lines, body.sums):
        body.lines = lines
    else:
        body.sums = [x for x in body.sums if all(x.row != line.row for line in body.lines)]


def _may_be_a_sum(line: QuoteLine, above: list[QuoteLine], body: Body) -> bool:
    """A form may give its total a quantity too."""
    label = plain(line.description)
    is_called_so = words.TOTAL.fullmatch(label) or words.SUBTOTAL.fullmatch(label)
    is_last = line.row == body.lines[-1].row and line.quantity == 1 and len(above) > 2
    return is_bare(line) or bool(is_called_so) or (is_last and line.amount == sum_of(above))


def _kind_of_sum(line: QuoteLine, above: list[QuoteLine], body: Body) -> Literal["subtotal", "total"] | None:
    amount, counted = line.amount or Decimal(0), [x for x in above if x.amount and x.state == "priced"]
    # One line and an equal row under it are a line and its total only where lines have quantities.
    fewest = 1 if counted and "quantity" in counted[-1].stated else 2
    if len(counted) >= fewest and holds(Sum(line.row, "total", "", amount), above, body.sums):
        return (
            "total"
            if line.row == body.lines[-1].row or any(x.kind == "tax" for x in body.sums if x.row < line.row)
            else "subtotal"
        )
    tax = sum(x.amount or 0 for x in body.sums if x.kind == "tax" and x.row > line.row)
    if len(counted) >= fewest and 0 < tax < amount and agree(amount + tax, sum_of(counted)):
        return "subtotal"  # The lines hold the tax.
    since = max((x.row for x in body.sums if x.row < line.row), default=0)
    section = [x for x in counted if x.row > since]
    if len(section) >= fewest and agree(amount, sum_of(section), len(section)):
        return "subtotal"
    # A recapitulation gives each section's subtotal again.
    is_recap = (
        counted
        and since > counted[-1].row
        and any(x.kind != "tax" and x.amount == amount and x.row < line.row for x in body.sums)
    )
    return "subtotal" if is_recap else None


def other_sums(lines: list[QuoteLine], body: Body, rows: list[Row]) -> Iterator[Decimal]:
    """What the lines come to by another column, such as at list price, and how far above their own sum."""
    cells = {row.number: row.cells for row in rows}
    own = {body.prices.table.columns.get(key) for key in ("amount", "quantity")}
    quiet = replace(body.prices, ambiguous=[])
    yield sum(((x.amount or 0) / Decimal(x.span.months) for x in lines if x.span), Decimal(0))
    for column in set(range(min(len(body.prices.table.header.cells), MOST_COLUMNS))) - own:
        figures = [(quiet.number(Row(0, cells.get(x.row, [])).cell(column)), x.quantity) for x in lines]
        if sum(figure is not None for figure, _ in figures) > 1:
            for extended in (False, True):
                whole = sum(
                    ((figure or 0) * ((count or 1) if extended else 1) for figure, count in figures),
                    Decimal(0),
                )
                yield from (Decimal(whole), whole - sum_of(lines))


def _set_aside_other_sums(body: Body, rows: list[Row]) -> None:
    """The total at list price, and the saving on it, say nothing of what is paid."""
    items = [line for line in body.lines if not is_bare(line) and line.amount is not None]
    others = [x for x in other_sums(items, body, rows) if x > 100 and not agree(x, sum_of(items), len(items))]

    def is_other(row: int, amount: Decimal | None) -> bool:
        return bool(amount) and any(agree(abs(amount or Decimal(0)), each) for each in others)

    # At half the list price, the saving equals the lines' own sum.
    half = -sum_of(items) if any(agree(x, 2 * sum_of(items), len(items)) for x in others) else None
    lines = [
        x
        for x in body.lines
        if not (is_bare(x) and x.amount and (x.amount == half or is_other(x.row, x.amount)))
    ]
    sums = [
        x for x in body.sums if x.kind == "tax" or holds(x, lines, body.sums) or not is_other(x.row, x.amount)
    ]
    # Where the lines are at list price, the saving is a discount that the total needs.
    if proven_row(lines, sums) >= max(proven_row(body.lines, body.sums), 1):
        untrue = [unsigned(x.row) for x in body.lines if x not in lines]
        body.lines, body.sums = lines, sums
        body.warnings = [x for x in body.warnings if x not in untrue]


def _drop_repeats(body: Body) -> None:
    """Detail pages give again the lines of a summary that its total has closed."""
    for stated in body.sums:
        earlier = Counter(x.amount for x in body.lines if x.row < stated.row)
        later = [x for x in body.lines if x.row > stated.row and x.amount and not is_bare(x)]
        names = [(plain(x.description), x.amount) for x in body.lines if x.row < stated.row]
        again = (
            all(
                any(
                    amount == x.amount and _starts_alike(name, plain(x.description)) for name, amount in names
                )
                for x in later
            )
            and not Counter(x.amount for x in later) - earlier
        )
        # The summary may give list prices and discounts, and the detail what is left of them.
        is_net = sum_of(later) == sum_of(x for x in body.lines if x.row < stated.row) and all(
            any(_starts_alike(name, plain(x.description)) for name, _ in names) for x in later
        )
        if (
            later
            and (again or is_net)
            and holds(stated, body.lines, body.sums)
            and proven_row(body.lines, body.sums) < later[0].row
        ):
            body.lines = [x for x in body.lines if x.row < later[0].row]
            body.sums = [x for x in body.sums if x.row < later[0].row]
            warn_left_out(
                body, later, say("They repeat the lines above the total, so they are not counted again.")
            )
            return


def _starts_alike(one: str, other: str) -> bool:
    """A summary gives the name, and the detail goes on from it."""
    return one.startswith(other[:20]) or other.startswith(one[:20])


def _find_wrong_sums(body: Body) -> None:
    """After items with quantities, a bare figure about as large as all of them is a total that is wrong.

    Taken for a charge, it would double the quote with nothing to show for it.
    """
    reach, items = proven_row(body.lines, body.sums), [x for x in body.lines if not is_bare(x) and x.amount]
    if not items or any(body.options.values()):
        return
    for line in [x for x in body.lines if is_bare(x) and x.amount and x.row > max(reach, items[0].row)]:
        above = [x for x in body.lines if x.row < line.row]
        printed = [x.amount for x in body.sums if x.row < line.row and x.amount and x.kind != "tax"]
        last_rows = (
            not any(line.row < x.row and x.state == "priced" for x in items[:-1]) or line.row > items[-1].row
        )
        near = any(
            whole > 0 and whole / 2 < (line.amount or 0) < whole * Decimal("1.35")
            for whole in (sum_of(above), *printed[-1:])
        )
        if last_rows and (
            (near and (len(above) > 1 or words.PRICE.search(plain(line.description))))
            or sum_of(above) - (line.amount or 0) in [x.amount for x in items[1:]]
        ):
            body.lines.remove(line)
            stated = Sum(line.row, "total", line.description[:200], line.amount)
            body.sums = sorted([*body.sums, stated], key=lambda each: each.row)


def _doubt_a_nameless_tax(body: Body, closing: Sum) -> None:
    """A percentage of everything, just above the total, may be a tax or a fee. No sum tells which."""
    *above, last = [x for x in body.lines if x.row < closing.row]
    share = words.percentage_in(last.description) if is_bare(last) else None
    bases = [sum_of(above), *(x.amount for x in body.sums if x.amount and x.row < last.row)]
    # A scan may garble its name and its rate.
    if is_bare(last) and not share and not is_whole(sum_of([last])):
        rates = (round(400 * sum_of([last]) / x) / Decimal(400) for x in bases if x)
        fits = (x for x in rates if any(agree(sum_of([last]), x * base) for base in bases))
        share = next((x for x in fits if Decimal("0.05") <= x < Decimal("0.3")), None)
    if (
        share
        and not (words.A_CHARGE.search(said := plain(last.description)) or "fee" in said.split())
        and not any(x.kind == "tax" for x in body.sums)
        and any(agree(sum_of([last]), share * x) for x in bases)
    ):
        body.lines[len(above)] = last._replace(doubt=MAY_BE_A_TAX)


def _drop_figures_about_tax(body: Body, closing: Sum) -> None:
    """What is taxed is no tax. Under the total, the taxes may be added up again."""
    sums = [x for x in body.sums if x.kind != "tax" or (x.amount or 0) < sum_of(body.lines) / 2]
    body.sums = sums if holds(closing, body.lines, sums) else body.sums
    tax = sum(x.amount or 0 for x in body.sums if x.kind == "tax" and x.row < closing.row)
    body.sums = [x for x in body.sums if not (tax and x.row > closing.row and x.amount == tax)]


def _leave_out_what_follows(body: Body, closing: Sum) -> None:
    """After the total come instalments and the price by card. But an item may be more of the order."""
    later = [line for line in body.lines if line.row > closing.row and line.state == "priced"]
    labels = [plain(line.description) for line in later]
    is_closed = closing.kind == "total" or all(
        words.LEASE.search(x) and words.MONTHLY.search(x) for x in labels
    )
    if not is_closed or body.options or any(not is_bare(line) and line.amount for line in later):
        return
    if any(x.row > line.row and x.kind == "total" for x in body.sums for line in later):
        return
    body.lines = [line for line in body.lines if line not in later]
    body.notes += [Row(line.row, list(line.stated.values())) for line in later]
    warn_left_out(body, later, say("They follow the total, so they are not counted."))
