"""The months of the model. Month 0 is the start, and service runs in months 1 to H."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tco.expression import Expr, Term, at_most, constant, equal, least, remainder, step, total
from tco.situation import Situation

SOURCE = "Method: money"


@dataclass(frozen=True)
class Months:
    number: Expr
    """0, 1, 2 … to the end of service or the last payment, whichever is later."""
    horizon: Expr
    discount: Expr
    late: Expr | None = None

    @classmethod
    def of(cls, situation: Situation) -> "Months":
        offer = situation.offer
        term = offer.financing.months if offer.financing else 0
        last = max(situation.case.rfp.months, term, *(payment.month for payment in offer.payments))
        number = constant(np.arange(last + 1.0), "month")
        factor = (1 + situation.of_rfp("discount_rate")) ** (-number / 12)
        return cls(number, situation.of_rfp("months", held=True), step("Discount factor", factor, "", SOURCE))

    def between(self, first: Term, last: Term) -> Expr:
        return at_most(first, self.number) * at_most(self.number, last)

    def only(self, month: Term) -> Expr:
        return equal(self.number, month)

    @cached_property
    def in_service(self) -> Expr:
        return step("Month of service", self.between(1, self.horizon), "", SOURCE)

    @cached_property
    def running(self) -> Expr:
        """1 in the months that the fleet itself does the work."""
        if self.late is None:
            return self.in_service
        return step("Month that the fleet runs", self.between(self.late + 1, self.horizon), "", SOURCE)

    @cached_property
    def years_due(self) -> Expr:
        """Years paid in advance in each month: 1 on each anniversary, and a last part-year pro rata."""
        elapsed = self.number if self.late is None else self.number - self.late
        anniversary = (
            equal(remainder(elapsed, 12), 0) * at_most(0, elapsed) * at_most(self.number, self.horizon)
        )
        years = anniversary * least(self.horizon - self.number, 12) / 12
        return step("Years paid in advance", years, "years", SOURCE)

    def present(self, row: Expr) -> Expr:
        return total(row * self.discount)
