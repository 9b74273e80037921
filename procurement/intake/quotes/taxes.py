"""The tax that a quote adds under its lines, for a buyer who can't recover it."""

from decimal import Decimal
from typing import Any

from formats.quotes.records import Quote, Sum, sum_of
from formats.quotes.words import TOTAL
from formats.tables import plain
from procurement.intake.quotes.lines import DraftLine
from tco.words import joined


def stated(quote: Quote) -> list[Sum]:
    """Less a "Total tax" that only adds up the others."""
    parts = [tax for tax in quote.taxes if not TOTAL.match(plain(tax.label))]
    return (parts or list(quote.taxes)) if quote.total else []


def share(quote: Quote) -> Decimal:
    return sum((tax.amount or Decimal(0) for tax in stated(quote)), Decimal(0)) / sum_of(quote.items)


def as_lines(quote: Quote, lines: list[DraftLine], file_name: str) -> list[dict[str, Any]]:
    """One for each way of paying, so that the tax grows with what it is on."""
    taxes, groups = stated(quote), dict[tuple[str, str, int | None, float | None], Decimal]()
    for line in lines:
        if line.is_saved and line.amount:
            once = line.every == "once"
            basis = (line.per, line.every, None if once else line.term_months, line.upfront_share or None)
            groups[basis] = groups.get(basis, 0) + line.amount * line.quantity * (1 - line.discount)
    label = joined(tax.label for tax in taxes)[:400]
    return [
        {
            "category": "tax",
            "description": label,
            "amount": f"{round(net * share(quote), 8).normalize():f}",
            "currency": quote.currency,
            "per": per,
            "every": every,
            "source": f"{file_name[-200:]}, row {taxes[0].row}",
            "grade": "quoted",
        }
        | ({"terms": {"term_months": term, "upfront_share": upfront}} if term or upfront else {})
        for (per, every, term, upfront), net in groups.items()
    ]
