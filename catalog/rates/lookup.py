"""The rate between two currencies as it stood on a day."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from django.db.models import Q, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from pydantic import Field

from catalog.rates.models import RateSheet
from core.forms.kinds import asked_in
from tco.case.rfp import Day
from tco.case.sourced import Currency
from tco.records import Record
from tco.words import joined

MAX_AGE_DAYS = 31
"""An older rate is shown as stale, and no RFP takes it unasked."""


@dataclass(frozen=True)
class Quote:
    currency: str
    into: str
    rate: Decimal
    """Units of `into` for one of `currency`."""
    date: datetime.date
    source: str

    def stale_on(self, day: datetime.date) -> bool:
        return (day - self.date).days > MAX_AGE_DAYS


@dataclass(frozen=True)
class Rates:
    """For each base and currency, the latest sheet up to a day."""

    sheets: list[RateSheet]

    @classmethod
    def on(cls, day: datetime.date) -> Self:
        known = RateSheet.objects.filter(date__lte=day)
        # A bank's history is long and each day replaces the last, so a few days of each are enough.
        age = Window(RowNumber(), partition_by="source", order_by=("-date", "-id"))
        recent = known.filter(typed=False).annotate(age=age).filter(age__lte=10).values("pk")
        latest: dict[tuple[str, ...], RateSheet] = {}
        for sheet in known.filter(Q(typed=True) | Q(pk__in=recent)):
            latest.setdefault((sheet.base, *sheet.rates), sheet)
        return cls(list(latest.values()))

    def currencies(self) -> list[str]:
        return sorted({code for sheet in self.sheets for code in (sheet.base, *sheet.rates)})

    def quote(self, currency: str, into: str) -> Quote | None:
        """The most recent. A cross of two sheets, through the dollar or the euro, has the older date."""
        found = [direct] if (direct := self._direct(currency, into)) else []
        for through in ("USD", "EUR"):
            first, second = self._direct(currency, through), self._direct(through, into)
            if first and second and through not in (currency, into):
                source = joined(dict.fromkeys((first.source, second.source)), "; ")
                day = min(first.date, second.date)
                found.append(Quote(currency, into, first.rate * second.rate, day, source))
        return max(found, key=lambda quote: quote.date, default=None)

    def _direct(self, currency: str, into: str) -> Quote | None:
        for sheet in self.sheets:
            rates = {sheet.base: "1", **sheet.rates}
            if currency in rates and into in rates:
                rate = Decimal(rates[into]) / Decimal(rates[currency])
                return Quote(currency, into, rate, sheet.date, str(sheet))
        return None


class _Question(Record):
    base: Currency = "USD"
    on: Day = Field(default_factory=timezone.localdate)


def answer(query: Mapping[str, str]) -> tuple[str, datetime.date, list[Quote]]:
    """For the page and the API: what one unit of the base buys of each other currency."""
    asked = asked_in(_Question, query)
    rates = Rates.on(asked.on)
    quotes = (rates.quote(asked.base, code) for code in rates.currencies() if code != asked.base)
    return asked.base, asked.on, [quote for quote in quotes if quote]
