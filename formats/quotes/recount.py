"""A second count, by arithmetic alone, of a quote whose labels led to no total that holds.

Every figure down to the total must have a part in it. None is dropped to make the total come out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, combinations, product
from typing import NamedTuple

from formats.fields import printable
from formats.quotes import words
from formats.quotes.body import Body, follows_the_total, unsigned
from formats.quotes.headers import MOST_COLUMNS
from formats.quotes.prices import agree
from formats.quotes.records import QuoteLine, Sum, sum_of
from formats.quotes.unproven import MAY_BE_A_TAX
from formats.tables import Row, plain
from tco.words import say

_MOST_ENDS = 12
_MOST_ROWS_OF_A_BOX = 16
_MOST_FIGURES_OF_A_BOX = 20
_MOST_TERMS = 4
_MOST_ROUNDINGS = 4
_LARGEST_COUNT_OR_RATE = 100
_LEAST_TAX_RATE = Decimal("0.05")


class _Figure(NamedTuple):
    """One in the box of sums under the lines."""

    row: int
    label: str
    amount: Decimal
    is_an_amount: bool
    """It stands in the column of amounts."""

    @property
    def is_tax(self) -> bool:
        label = plain(self.label)
        return bool(words.TAX.fullmatch(label) or words.names_a_tax(label))


def recounted(body: Body, rows: list[Row]) -> Body | None:
    """`body` is as the labels sorted it."""
    figures = _in_order(body)
    # A box on its side fills the table's columns too, but does not multiply out.
    last_item = max((x.row for x in figures if _is_an_item(x) and (x.explained or not x.doubt)), default=0)
    for end in [at for at, x in enumerate(figures, 1) if x.row >= last_item][:_MOST_ENDS]:
        lines, sums = _nested(figures[:end])
        named = [x for x in lines if sum_of([x]) and x.description]
        if len(named) < max(1 if last_item else 2, sum(bool(sum_of([x])) for x in lines)):
            continue
        below = [row for row in rows if row.number > figures[end - 1].row][:_MOST_ROWS_OF_A_BOX]
        box = _with_taxes_named(list(_box(body, below))[:_MOST_FIGURES_OF_A_BOX], sum_of(lines))
        for total in _totals(box, sum_of(lines)):
            if any(x.row > total.row and _changes_the_price(x) for x in box):
                continue
            inside = [x for x in box if x.row <= total.row and x is not total]
            terms = _terms(total, inside, sum_of(lines), sums)
            if terms is None and all(x.row == total.row for x in inside):
                terms = _as_labelled(inside) or None
            if terms is not None:
                return _with_box(replace(body, lines=lines, sums=sums), terms, total, rows, figures[end:])
    return None


def _in_order(body: Body) -> list[QuoteLine]:
    """Whatever the labels took for a sum is a figure like any other."""
    sums = (QuoteLine(x.row, x.label.rstrip(": "), amount=x.amount) for x in body.sums if x.kind != "tax")
    return sorted([*body.lines, *(line for line, _ in body.late), *sums], key=lambda line: line.row)


def _is_an_item(line: QuoteLine) -> bool:
    is_counted = line.quantity and line.amount and line.state == "priced"
    return bool(is_counted and line.description != say("Row {0}", line.row) and not _is_called_a_sum(line))


def _is_called_a_sum(line: QuoteLine) -> bool:
    return bool(words.TOTAL.search(label := plain(line.description)) or words.SUBTOTAL.search(label))


def _nested(figures: list[QuoteLine]) -> tuple[list[QuoteLine], list[Sum]]:
    """The lines, and the figures that add up those before them. Headings and repeats are neither."""
    lines, sums, unsummed = list[QuoteLine](), list[Sum](), list[Decimal]()
    for at, line in enumerate(figures):
        amount = sum_of([line])
        if amount < 0 and line.quantity and line.unit_price and line.quantity * line.unit_price == -amount:
            lines.append(line._replace(amount=-amount, state="optional", doubt=""))  # It is in brackets.
            continue
        if not amount or (line.quantity or 1) != 1:
            lines.append(line)
            unsummed += [amount] * bool(amount)
            continue
        runs = enumerate(accumulate(reversed(unsummed)), 1)
        count = next((count for count, run in runs if agree(amount, run, count)), 0)
        later = list(accumulate(sum_of([x]) for x in figures[at + 1 :]))
        if count > _is_an_item(line):
            unsummed[-count:] = [amount]
            sums.append(Sum(line.row, "subtotal", line.description[:200], amount))
        elif amount not in later[1:] and (_is_an_item(line) or all(x.amount != amount for x in sums)):
            lines.append(line)
            unsummed.append(amount)
    return lines, sums


def _box(body: Body, rows: list[Row]) -> Iterator[_Figure]:
    """Each label stands left of its figure, or else over it."""
    quiet, over = replace(body.prices, ambiguous=[]), Row(0, [])
    columns = body.prices.table.columns
    own = next((columns[key] for key in ("amount", *words.PRICES) if key in columns), None)
    for row in rows:
        before = ""
        for at, cell in enumerate(row.cells[:MOST_COLUMNS]):
            if "%" in cell and quiet.is_number(cell):
                before = f"{before} {cell}" if before else ""
            elif quiet.is_number(cell):
                if amount := quiet.number(cell):
                    before = "" if words.TAX.fullmatch(plain(over.cell(at))) else before
                    label = before or ("" if quiet.is_number(over.cell(at)) else over.cell(at))
                    yield _Figure(row.number, printable(label)[:200].rstrip(": "), amount, at == own)
                before = before if words.names_a_tax(plain(before)) else ""  # Its base may come first.
            else:
                before = cell or before
        over = row


def _with_taxes_named(box: list[_Figure], whole: Decimal) -> list[_Figure]:
    """Only the rate may be called a tax, and what it comes to anything."""
    rates = [x for x in box if x.is_tax and x.amount <= _LARGEST_COUNT_OR_RATE]

    def named(figure: _Figure) -> _Figure:
        own = (x for x in rates if x.row == figure.row and agree(figure.amount, whole * x.amount / 100))
        return next((figure._replace(label=x.label.strip("% ")) for x in own), figure)

    return list(map(named, box))


def _totals(box: list[_Figure], whole: Decimal) -> list[_Figure]:
    """The last of those that are called so, or else the last of all."""
    least = whole / (10 if any(-1 in _signs(x) for x in box) else 2)
    large = [x for x in box if least < x.amount < whole * 2 and not x.is_tax]
    large = [x for x in large if not words.LIST.search(plain(x.label))]
    called = [x for x in large if words.TOTAL.search(plain(x.label))]
    later = [x for x in large if not called or (x.row > called[-1].row and x.is_an_amount)]
    is_open = words.SUBTOTAL.search(plain((later or called)[-1].label)) if large else True
    return [] if is_open and large[-1:] != box[-1:] else (later or called)[-1:]


def _changes_the_price(figure: _Figure) -> bool:
    return figure.amount < 0 or any(x.search(plain(figure.label)) for x in (words.A_CHARGE, words.OFF))


def _signs(figure: _Figure) -> tuple[int, ...]:
    label = plain(figure.label)
    if words.names_a_payment(label) or words.PREPAID.search(label):
        return ()
    return (-1,) if figure.amount < 0 or words.OFF.search(label) else (1,)


def _terms(total: _Figure, box: list[_Figure], whole: Decimal, sums: list[Sum]) -> list[_Figure] | None:
    """The fewest charges, discounts and taxes that lead from the lines to the total."""
    small = [x for x in box if x.label and abs(x.amount) < (whole if -1 in _signs(x) else whole / 2)]
    signed = [x._replace(amount=sign * abs(x.amount)) for x in small for sign in _signs(x)]
    for chosen in (x for size in range(_MOST_TERMS + 1) for x in combinations(signed, size)):
        if agree(total.amount, whole + sum(x.amount for x in chosen), _MOST_ROUNDINGS):
            steps = product(*((Decimal(0), x.amount) for x in chosen))
            known = [*(whole + sum(x) for x in steps), *(abs(x.amount) for x in chosen)]
            known += [*(x.amount or Decimal(0) for x in sums), _tax_in(chosen)]
            if all(_has_a_part(x, box, known, _tax_in(chosen)) for x in box):
                return list(chosen)
    return None


def _as_labelled(box: list[_Figure]) -> list[_Figure]:
    """No other reading finds the figures of a box on its side, so they count even if its total is wrong."""
    named = [x for x in box if (x.is_tax or _changes_the_price(x)) and abs(x.amount) > _LARGEST_COUNT_OR_RATE]
    return [x._replace(amount=sign * abs(x.amount)) for x in named for sign in _signs(x)]


def _tax_in(terms: Sequence[_Figure]) -> Decimal:
    return sum((x.amount for x in terms if x.is_tax), Decimal(0))


def _has_a_part(figure: _Figure, box: list[_Figure], known: list[Decimal], tax: Decimal) -> bool:
    size = abs(figure.amount)
    if any(agree(size, x, _MOST_ROUNDINGS) for x in known):
        return True
    is_a_rate = size < 1 or (size <= _LARGEST_COUNT_OR_RATE and not _changes_the_price(figure))
    if is_a_rate and (figure.is_tax or not figure.is_an_amount):
        return True
    # The price before the lines' discounts comes with those discounts, and a taxed part with its rate.
    rates = [rate for x in box for rate in (words.percentage_in(x.label), x.amount, x.amount / 100) if rate]
    is_paired = any(agree(abs(size - abs(x.amount)), known[0]) for x in box if x is not figure)
    return is_paired or any(tax and rate < 1 and agree(tax, size * rate) for rate in rates)


def _with_box(
    body: Body, terms: list[_Figure], total: _Figure, rows: list[Row], later: list[QuoteLine]
) -> Body:
    """A row's number names one line, so figures that share a row are numbered after the file's last."""
    places = [x.row for x in (*terms, total)]
    numbers = (
        places if len({*places}) == len(places) else [rows[-1].number + 1 + x for x in range(len(places))]
    )
    for term, number in zip(terms, numbers, strict=False):
        if term.is_tax:
            body.sums.append(Sum(number, "tax", term.label, term.amount, beside=term.row))
            continue
        line = QuoteLine(
            number, term.label, amount=term.amount, beside=None if number == term.row else term.row
        )
        rate = round(200 * term.amount / sum_of(body.lines)) / Decimal(200)
        if rate >= _LEAST_TAX_RATE and agree(term.amount, rate * sum_of(body.lines)) and not _tax_in(terms):
            line = line._replace(doubt=MAY_BE_A_TAX)
        body.lines.append(line)
    body.sums.append(Sum(numbers[-1], "total", total.label, total.amount, beside=total.row))
    first = body.lines[-1 - sum(not x.is_tax for x in terms)].row
    untrue = {
        *(warning for _, warning in body.late),
        *(unsigned(row.number) for row in rows if row.number > first),
    }
    body.warnings = [x for x in body.warnings if x not in untrue]
    body.warnings += [follows_the_total(x) for x in later if x.amount and x.row > total.row]
    body.boxed = range(first + 1, total.row + 1)
    after = [row for row in rows if row.number > total.row]
    body.notes, body.late = [*(row for row in body.notes if row.number <= first), *after], []
    return body
