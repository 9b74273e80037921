"""Check a quote's own totals against its lines, and find the alternatives that they reveal."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, combinations, pairwise, takewhile

from formats.quotes import words
from formats.quotes.body import Body
from formats.quotes.holding import closing_total, proven_row
from formats.quotes.prices import agree
from formats.quotes.reading import around
from formats.quotes.records import Alternative, QuoteLine, Sum, sum_of
from formats.quotes.summary import totals_in
from formats.tables import plain
from tco.words import say

_MOST_ITEMS_SEARCHED = 60


def alternatives_and_differences(body: Body) -> tuple[list[Alternative], list[str]]:
    if len(names := dict.fromkeys(body.options.values())) > 1:
        found = [
            Alternative(name, tuple(x for x in body.lines if body.options.get(x.row, name) == name))
            for name in names
        ]
        unmatched = [
            stated
            for stated in body.sums
            if all(stated in _unmatched(one.lines, body.sums) for one in found)
            and not any(stated.amount == sum_of(one.lines) for one in found)
        ]
        lines_of = {one.name: one.lines for one in found}
        return found, [_difference(x, lines_of.get(x.option, body.lines), body.sums) for x in unmatched]
    unmatched = list(_unmatched(body.lines, body.sums))
    if (closing := closing_total(body)) and closing.row > body.lines[-1].row:
        unmatched = [x for x in _unexplained(unmatched, body) if not _spares_some(x, closing, body)]
    rivals = [stated for stated in unmatched if stated.kind == "total" and stated.row > body.lines[-1].row]
    if 1 < len(rivals) <= 10 and len({stated.label for stated in rivals}) == len(rivals):
        found = [one for stated in rivals if (one := _adding_up_to(stated, body.lines))]
        if len(found) == len(rivals):
            return found, [
                _difference(stated, body.lines, body.sums) for stated in unmatched if stated not in rivals
            ]
    return [], [_difference(stated, body.lines, body.sums) for stated in unmatched]


def quantity_breaks(lines: Sequence[QuoteLine]) -> Iterator[str]:
    """One item that is cheaper the more are bought. With no total, its rows are likely alternatives."""
    for one, other in pairwise(x for x in lines if x.state == "priced" and x.amount):
        is_same = (one.description, one.months) == (other.description, other.months)
        more, less = (
            (other.quantity or 0) > (one.quantity or 0),
            (other.unit_price or 0) < (one.unit_price or 0),
        )
        if is_same and more and less:
            yield say(
                "Rows {0} and {1} price one item at two quantities. Leave out any that you don't buy.",
                one.row,
                other.row,
            )


def _passed_over(body: Body) -> QuoteLine | None:
    """The first line above the last sum that no sum counts."""
    sums, counted = [x for x in body.sums if x.kind != "tax" and x.amount], set[int]()
    lines = [x for x in body.lines if x.amount and x.state == "priced"]
    for stated in sums:
        above = [x for x in reversed(lines) if x.row < stated.row]
        runs = enumerate(accumulate(sum_of([x]) for x in above), 1)
        count = max((at for at, run in runs if agree(stated.amount or Decimal(0), run, at)), default=None)
        counted.update(x.row for x in above[:count])
    return next((x for x in lines if sums and x.row < sums[-1].row and x.row not in counted), None)


def in_no_total(body: Body) -> Iterator[str]:
    """Items after the last total may be options or more of the order, and only a person can say."""
    last = body.sums[-1] if body.sums else None
    later = [x for x in body.lines if last and x.row > last.row and x.amount and x.state == "priced"]
    usual = (words.CARRIAGE, words.DISCOUNT)
    is_closed = last and (
        last.kind == "total" or not all(any(y.search(plain(x.description)) for y in usual) for x in later)
    )
    if last and later and is_closed and last.row > body.lines[0].row:
        yield say(
            "No total counts the lines from row {0} on, which come to {1}. Leave out any that are optional.",
            later[0].row,
            sum_of(later),
        )
    elif line := _passed_over(body):
        yield say("No total counts row {0}. Check that the lines are the quote's.", line.row)
    elif _may_be_rivals(body):
        yield say("No total adds its sections together. If they are alternatives, leave out all but one.")


def _may_be_rivals(body: Body) -> bool:
    """Parts of one order have names of their own and unlike sizes. Alternatives cost about the same."""
    lines = [x for x in body.lines if x.amount and x.state == "priced"]
    sums = [x for x in body.sums if x.kind != "tax" and x.amount]
    if (
        not (lines and sums)
        or sums[-1].row < lines[-1].row
        or proven_row(body.lines, body.sums) > lines[-1].row
    ):
        return False
    if any(x.amount == sum_of(lines) for x in (*sums, *totals_in(body.prices, around(body.prices.table)))):
        return False
    ends = {max((x.row for x in lines if x.row < stated.row), default=0): stated for stated in sums}
    sizes = sorted(abs(x.amount or Decimal(0)) for row, x in ends.items() if row)
    labels = [plain(x.label) for x in sums if x.kind == "total"]
    if len(labels) == 2 and all(any(map(x.search, labels)) for x in (words.MONTHLY, words.ONCE)):
        return False
    is_whole = any(words.is_the_total(x) or words.OF_THE_WHOLE.search(x) for x in labels)
    # A later section may count an earlier one again, once or many times.
    is_repeated = any(
        x.amount and not y.amount % x.amount for x in sums for y in lines if y.amount and y.row > x.row
    )
    return len(sizes) > 1 and (is_whole or is_repeated or sizes[-1] < 2 * sizes[-2])


def _unmatched(lines: Sequence[QuoteLine], sums: list[Sum]) -> Iterator[Sum]:
    for index, stated in enumerate(sums):
        if stated.amount is None:
            continue
        above = [line for line in lines if line.row < stated.row]
        taxes = [x for x in sums[:index] if x.kind == "tax"]
        # A section's subtotal covers the last few lines. The closing total must cover them all.
        is_last = not any(line.row > stated.row and line.state == "priced" for line in lines)
        closing = stated.kind == "total" and stated is sums[-1] and is_last
        sectioned = any(x.kind == "total" and above and x.row < above[-1].row for x in sums)
        runs = list(accumulate(sum_of([line]) for line in reversed(above)))
        bases = runs[-1:] if closing and not sectioned else runs
        if stated.kind == "tax":
            if (share := words.percentage_in(stated.label)) is None:
                continue
            share = share.copy_sign(stated.amount)
            expected = [base * share for base in [*runs, *(x.amount for x in sums[:index] if x.amount)]]
        else:
            added = [Decimal(0), *accumulate(x.amount or Decimal(0) for x in reversed(taxes[-8:]))]
            expected = [base + tax for base in bases for tax in added]
            offered = takewhile(lambda line: line.state == "optional", reversed(above))
            expected += (
                [] if closing and not sectioned else accumulate(x.amount or Decimal(0) for x in offered)
            )
            options = sum(x.amount or 0 for x in above if x.state == "optional")
            if options and stated is not sums[0] and proven_row(list(lines), sums):
                expected.append(sum_of(above) + options)
            if not above:  # a summary at the top
                expected = [sum_of(lines)]
        if not any(agree(stated.amount, value, len(above)) for value in expected):
            yield stated


def _unexplained(unmatched: list[Sum], body: Body) -> list[Sum]:
    """Where the whole adds up, subtotals may be by kind, and stand together under all the lines."""
    parts = [stated for stated in body.sums if stated.kind != "tax" and stated.amount]
    # One may also be of the first lines alone.
    firsts = [*accumulate(sum_of([line]) for line in body.lines)]
    explained = {x for x in parts if x.kind == "subtotal" and x.amount in firsts[1:]}
    # A table of taxes by kind may follow the total.
    closed = min((x.row for x in parts if x.kind == "total" and x.row > body.lines[-1].row), default=None)
    explained |= {
        x for x in parts if closed and x.row > closed and not x.label and (x.amount or 0) < firsts[-1] / 2
    }
    for start in range(len(parts)):
        above = sum_of(line for line in body.lines if line.row < parts[start].row)
        for count, run in enumerate(accumulate(x.amount or Decimal(0) for x in parts[start:]), 1):
            if count > 1 and any(agree(run, whole, count) for whole in (above, sum_of(body.lines))):
                explained.update(parts[start : start + count])
    return [stated for stated in unmatched if stated not in explained]


def _spares_some(tax: Sum, closing: Sum, body: Body) -> bool:
    """Labour or freight is often exempt. That casts no doubt on a total that holds with the tax in it."""
    share = words.percentage_in(tax.label) if tax.kind == "tax" and tax.row < closing.row else None
    is_lower = bool(share and tax.amount and 0 < tax.amount < share * sum_of(body.lines))
    if is_lower:
        body.warnings.append(_difference(tax, body.lines, body.sums))
    return is_lower


def _difference(stated: Sum, lines: Sequence[QuoteLine], sums: list[Sum]) -> str:
    total = sum_of(line for line in lines if line.row < stated.row)
    if stated.kind == "tax":
        return say(
            "Row {0} states {1} for “{2}”, which is not that share of the lines' {3}.",
            stated.place,
            stated.amount,
            stated.label,
            total,
        )
    taxes = (x for x in sums if x.kind == "tax" and x.row < stated.row and x.option == stated.option)
    gap, tax = (stated.amount or 0) - total, sum(x.amount or 0 for x in taxes)
    if abs(gap - tax) < abs(gap):
        return say(
            "Row {0} states a total of {1}, but the lines above it add up to {2} with tax, a "
            "difference of {3}.",
            stated.place,
            stated.amount,
            total + tax,
            abs(gap - tax),
        )
    return say(
        "Row {0} states a total of {1}, but the lines above it add up to {2} before tax, a "
        "difference of {3}.",
        stated.place,
        stated.amount,
        total,
        abs(gap),
    )


def _adding_up_to(stated: Sum, lines: list[QuoteLine]) -> Alternative | None:
    """The lines less the fewest items that explain this total, if only one such choice does."""
    items: list[list[QuoteLine]] = []
    for line in lines:
        if line.component and items:
            items[-1].append(line)
        else:
            items.append([line])
    priced = [(amount, item) for item in items if (amount := sum_of(item))]
    if len(priced) > _MOST_ITEMS_SEARCHED or stated.amount is None:
        return None
    excess = sum_of(lines) - stated.amount
    for size in (1, 2, 3):
        fits = [out for out in combinations(priced, size) if sum(amount for amount, _ in out) == excess]
        if len(fits) > 1:
            return None
        if fits:
            rows = {line.row for _, item in fits[0] for line in item}
            name = stated.label if plain(stated.label) != "total" else say("Row {0}", stated.row)
            return Alternative(name, tuple(line for line in lines if line.row not in rows))
    return None
