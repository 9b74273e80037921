"""Two routes to a quote's total: its own figures, and the engine's price for the offer to be saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from procurement.intake.quotes.lines import DraftLine
from tco.case import Offer
from tco.money.contract_value import contract_value
from tco.numbers import fixed, rounded
from tco.words import say


@dataclass(frozen=True)
class Value:
    currency: str
    units: int
    months: int | None
    """None where everything is paid once."""
    quote_total: Decimal
    offer_total: Decimal
    paid_at_start: Decimal
    extended: bool
    """The quote gives some prices for one period, which are run over the term."""

    @property
    def difference(self) -> Decimal:
        """Zero within the cent that rounding can make."""
        difference = self.offer_total - self.quote_total
        return difference if abs(difference) > max(Decimal("0.01"), self.quote_total / 10**13) else Decimal(0)

    @property
    def flag(self) -> str:
        return say(
            "As imported, the offer comes to {0} {1} at the quoted quantity, and the quote to {2} "
            "{3}. Correct the lines, or confirm the difference of {4}.",
            self.currency,
            fixed(self.offer_total, 2),
            self.currency,
            fixed(self.quote_total, 2),
            fixed(abs(self.difference), 2),
        )


def term_of(lines: Sequence[DraftLine]) -> int:
    """The longest that is committed to, or else the longest period that is paid for."""
    recurring = [line for line in lines if line.counted and line.every != "once"]
    terms = [line.term_months for line in recurring if line.term_months]
    return max(terms, default=12 if any(line.every == "year" for line in recurring) else 1)


def values(
    lines: Sequence[DraftLine],
    spec: dict[str, Any],
    saved: Sequence[dict[str, Any]],
    units: int,
    tax: Decimal,
) -> list[Value]:
    """One for each currency. `saved` are the lines of `spec` that this quote gave, and `tax` is a share."""
    months, found = term_of(lines), []
    quoted = [
        x for x in lines if x.quoted.state == "priced" and x.quoted.quantity != 0 and not x.egress_price
    ]
    for currency in dict.fromkeys(x.quoted.currency for x in lines if x.quoted.currency and x.stated):
        own = [line for line in quoted if line.quoted.currency == currency]
        priced = [line for line in saved if line.get("currency") == currency]
        total = start = 0.0
        if priced:
            value = contract_value(Offer.load(spec | {"lines": priced}), units, months, currency)
            total, start = value.total, value.at_start
        recurs = any(line["every"] != "once" for line in priced)
        stated = sum((line.worth(months) for line in own), Decimal(0)) * (1 + tax)
        extended = any(line.worth(months) != (line.stated or 0) for line in own)
        quote_total, offer_total, at_start = (rounded(amount, 2) for amount in (stated, total, start))
        term = months if recurs else None
        found.append(Value(currency, units, term, quote_total, offer_total, at_start, extended))
    return found
