"""The months of the model. Month 0 is the start, and service runs in months 1 to H."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tco.expression import Expr, Term, at_most, constant, equal, least, remainder, step, total
from tco.situation import Situation
from tco.words import say

SOURCE = say("Method: money")
DAYS_PER_INVOICE_MONTH = 30


def months_to_pay(situation: Situation) -> int:
    contract = situation.offer.contract
    return math.ceil((contract.net_days or 0) / DAYS_PER_INVOICE_MONTH) if contract else 0


@dataclass(frozen=True)
class Months:
    number: Expr
    """0, 1, 2 … to the end of service or the last payment, whichever is later."""
    horizon: Expr
    discount: Expr
    late: Expr | None = None

    @classmethod
    def of(cls, situation: Situation, months_late: int = 0) -> "Months":
        offer = situation.offer
        terms = (line.terms.term_months for line in offer.lines if line.terms and line.every != "once")
        last = months_to_pay(situation) + max(
            situation.case.rfp.months,
            offer.financing.months if offer.financing else 0,
            *(payment.month for payment in offer.payments),
            *(months_late + term for term in terms if term),
        )
        number = constant(np.arange(last + 1.0), say("month"))
        factor = (1 + situation.of_rfp("discount_rate")) ** (-number / 12)
        discount = step(say("Discount factor"), factor, "", SOURCE)
        return cls(number, situation.of_rfp("months", held=True), discount)

    @cached_property
    def start(self) -> Expr:
        """The month before the fleet's first."""
        return constant(0) if self.late is None else self.late

    def outlasts_horizon(self, term_months: int | None) -> bool:
        return term_months is not None and float(self.start) + term_months > float(self.horizon)

    def ends_before_horizon(self, term_months: int | None) -> bool:
        return term_months is not None and float(self.start) + term_months < float(self.horizon)

    def between(self, first: Term, last: Term) -> Expr:
        return at_most(first, self.number) * at_most(self.number, last)

    def only(self, month: Term) -> Expr:
        return equal(self.number, month)

    def every(self, first: Term, period_months: Term, end: Expr | None = None) -> Expr:
        """1 in `first` and after each period, before `end` or the horizon."""
        last = (self.horizon if end is None else end) - 1
        return equal(remainder(self.number - first, period_months), 0) * self.between(first, last)

    def in_advance(self, first: Term, period_months: Term, end: Expr | None = None) -> Expr:
        """Periods paid for in each month: 1 as each one starts, and a last part-period pro rata."""
        left = (self.horizon if end is None else end) - self.number
        return self.every(first, period_months, end) * least(left, period_months) / period_months

    def serving(self, after: Expr | None, until: Expr | None) -> Expr:
        """`running`, with other ends."""
        if after is None and until is None:
            return self.running
        first = (self.start if after is None else after) + 1
        return self.between(first, self.horizon if until is None else until)

    @cached_property
    def in_service(self) -> Expr:
        return step(say("Month of service"), self.between(1, self.horizon), "", SOURCE)

    @cached_property
    def running(self) -> Expr:
        """1 in the months that the fleet itself does the work."""
        if self.late is None:
            return self.in_service
        return step(say("Month that the fleet runs"), self.between(self.late + 1, self.horizon), "", SOURCE)

    @cached_property
    def years_due(self) -> Expr:
        return step(say("Years paid in advance"), self.in_advance(self.start, 12), say("years"), SOURCE)

    def present(self, row: Expr) -> Expr:
        return total(row * self.discount)
