"""Whether a printed sum accounts for the lines above it."""

from decimal import Decimal
from itertools import accumulate

from formats.quotes.body import Body
from formats.quotes.prices import agree
from formats.quotes.records import QuoteLine, Sum, sum_of


def holds(stated: Sum, lines: list[QuoteLine], sums: list[Sum]) -> bool:
    """Whether it is the sum of every line above it, with or without the taxes."""
    above = [line for line in lines if line.row < stated.row]
    taxes = [x.amount or Decimal(0) for x in sums if x.kind == "tax" and x.row < stated.row]
    return bool(above and stated.amount) and any(
        agree(stated.amount or Decimal(0), sum_of(above) + tax, len(above))
        for tax in (Decimal(0), *accumulate(reversed(taxes[-8:])))
    )


def closing_total(body: Body) -> Sum | None:
    """The last sum that accounts for every line above it."""
    return next((x for x in reversed(body.sums) if x.kind != "tax" and holds(x, body.lines, body.sums)), None)


def proven_row(lines: list[QuoteLine], sums: list[Sum]) -> int:
    """The last row whose total holds."""
    return max((x.row for x in sums if x.kind != "tax" and holds(x, lines, sums)), default=0)
