"""Figures that are about a run of lines: a priced heading, a count of configurations, a total in parts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, pairwise, takewhile

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.prices import agree, is_whole
from formats.quotes.records import QuoteLine, Sum, sum_of
from formats.tables import Row, plain
from tco.words import say

_MOST_KINDS = 8
_MOST_IN_A_GROUP = 40


def is_bare(line: QuoteLine) -> bool:
    """It gives one figure, as a total or a charge does, and no quantity that would make it an item."""
    return line.amount is not None and "quantity" not in line.stated and line.state == "priced"


def priced_headings(lines: list[QuoteLine]) -> list[QuoteLine]:
    """Bare figures that the items under them add up to."""
    found = list[QuoteLine]()
    for at, line in enumerate(lines):
        if is_bare(line) and line.amount:
            end = next((to for to in range(at + 1, len(lines)) if is_bare(lines[to])), len(lines))
            # Where each year costs the same, one's subtotal also equals the next one's items.
            is_a_foot = not found and line.amount == sum_of(x for x in lines[:at] if not is_bare(x))
            if not is_a_foot and line.amount in accumulate(sum_of([x]) for x in lines[at + 1 : end]):
                found.append(line)
        elif line.amount and line.unit_price is None:
            # A pivot table adds up the quantities too.
            below = lines[at + 1 : at + _MOST_IN_A_GROUP]
            amounts, counts = (
                accumulate(x.amount or 0 for x in below),
                accumulate(x.quantity or 0 for x in below),
            )
            found += [line] * ((line.amount, line.quantity or 0) in zip(amounts, counts, strict=True))
    return found


def split_totals(lines: list[QuoteLine]) -> list[QuoteLine]:
    """Bare figures that add up to all above them, as sums by kind do, or the taxed and untaxed parts."""
    before = [Decimal(0), *accumulate(sum_of([line]) for line in lines)]
    for at in range(1, len(lines)):
        run = list(takewhile(lambda x: is_bare(x) and (x.amount or 0) >= 0, lines[at : at + _MOST_KINDS]))
        sums = enumerate(accumulate(sum_of([line]) for line in run), 1)
        parts = run[: next((count for count, whole in sums if agree(whole, before[at], at)), 0)]
        if sum(bool(x.amount) for x in parts) > 1:
            return parts
    return []


def multiply_configurations(body: Body, printed: list[Row]) -> None:
    """Lines may describe one server or rack, and a row under their subtotal say how many are quoted."""
    _count_given_alone(body)
    start, cells = 0, {row.number: row.cells for row in printed}
    _find_prices_of_one(body, cells)
    _multiply_by_subtotals(body, cells)
    for row in _in_order(body.lines, body.sums):
        closed = max((x.row for x in body.sums if start < x.row < row.row and x.kind != "tax"), default=0)
        parts = [line for line in body.lines if start < line.row < closed]
        is_next = closed and not any(closed < line.row < row.row for line in body.lines)
        if not (is_next and (count := _count(row, sum_of(parts), cells.get(row.row, ())))):
            continue
        _multiply(body, parts, count, row.row)
        whole = row if isinstance(row, Sum) else Sum(row.row, "subtotal", row.description[:200], row.amount)
        others = [x for x in body.sums if not start < x.row <= row.row]
        body.sums, start = sorted([*others, whole], key=lambda each: each.row), row.row


def _multiply(body: Body, parts: list[QuoteLine], count: Decimal, row: int) -> None:
    scaled = {
        x.row: x._replace(quantity=(x.quantity or 1) * count, amount=x.amount and x.amount * count)
        for x in parts
    }
    body.lines = [scaled.get(line.row, line) for line in body.lines if line.row != row]
    body.warnings.append(
        say("Row {0} quotes {1} of the lines above it, so each is multiplied by that.", row, count)
    )


def _multiply_by_subtotals(body: Body, cells: dict[int, list[str]]) -> None:
    """A subtotal's own row may go on to the number of servers, and to what they cost together."""
    quiet = replace(body.prices, ambiguous=[])
    for at, (start, stated) in enumerate(zip([0, *(x.row for x in body.sums)], body.sums, strict=False)):
        figures = list(filter(None, map(quiet.number, cells.get(stated.row, ()))))[-3:]
        parts = [x for x in body.lines if start < x.row < stated.row]
        if len(figures) == 3 and figures[0] == sum_of(parts) and figures[0] * figures[1] == figures[2]:
            titles = plain(" ".join(body.prices.table.header.cells))
            is_a_term = words.PERIODS.search(titles) or words.MONTHLY.search(titles)
            if figures[1] > 1 and is_whole(figures[1]) and not is_a_term:
                _multiply(body, parts, figures[1], stated.row)
                body.sums[at] = replace(stated, amount=figures[2])


def _in_order(lines: Iterable[QuoteLine], sums: list[Sum]) -> list[QuoteLine | Sum]:
    rows: list[QuoteLine | Sum] = [*lines, *sums]
    return sorted(rows, key=lambda each: each.row)


def _find_prices_of_one(body: Body, cells: dict[int, list[str]]) -> None:
    """Whatever it is called, a sum of lines that the next row counts is their subtotal."""
    start = 0
    for one, counted in pairwise(_in_order(body.lines, body.sums)):
        if isinstance(one, QuoteLine) and is_bare(one):
            parts = [x for x in body.lines if start < x.row < one.row]
            if (
                parts[1:]
                and one.amount == sum_of(parts)
                and _count(counted, sum_of(parts), cells.get(counted.row, ()))
            ):
                body.lines, start = [line for line in body.lines if line is not one], counted.row
                body.sums = [*body.sums, Sum(one.row, "subtotal", one.description[:200], one.amount)]


def _count_given_alone(body: Body) -> None:
    """The price of one, how many, and their total may each have a row. The second then takes the third's."""
    figures, start = _in_order(filter(is_bare, body.lines), body.sums), 0
    for one, count, whole in zip(figures, figures[1:], figures[2:], strict=False):
        if not (isinstance(count, QuoteLine) and one.amount and count.amount):
            continue
        counted = count._replace(quantity=count.amount, amount=whole.amount)
        is_single = count.amount == 1 and whole.amount == one.amount
        is_sum = one.amount == sum_of(x for x in body.lines if start < x.row < one.row)
        if is_sum and (is_single or _count(counted, one.amount)):
            kept = (x for x in body.lines if x is not one and not (is_single and x is count))
            body.lines = [counted if x is count else x for x in kept]
            sums = [*(x for x in body.sums if x is not one), Sum(one.row, "subtotal", "", one.amount)]
            body.sums, start = sorted(sums, key=lambda each: each.row), whole.row


def _count(row: QuoteLine | Sum, each: Decimal, cells: Sequence[str] = ()) -> Decimal | None:
    if not row.amount or each <= 0 or not is_whole(count := row.amount / each) or count < 2:
        return None
    label = row.label if isinstance(row, Sum) else row.description
    # So many months of a rent are its term, and no more machines.
    if any(period.search(plain(label)) for period in (words.PERIODS, words.CONTRACT, words.YEARLY)):
        return None
    if isinstance(row, Sum):
        return Decimal(int(count)) if str(int(count)) in (*re.findall(r"\d+", label), *cells[1:]) else None
    times = re.findall(r"(?i)(?:^|\s)[x×] ?(\d+)\b", label)
    is_counted = row.quantity == count or (row.quantity is None and str(int(count)) in (*cells[1:], *times))
    return Decimal(int(count)) if is_counted else None
