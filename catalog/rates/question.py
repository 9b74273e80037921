"""What the page and the API ask of the rates."""

import datetime
from collections.abc import Mapping

from django.utils import timezone
from pydantic import Field

from catalog.rates.lookup import Quote, Rates
from core.forms.kinds import asked_in
from tco.case.rfp import Day
from tco.case.sourced import Currency
from tco.records import Record


class Question(Record):
    base: Currency = "USD"
    on: Day = Field(default_factory=timezone.localdate)


def answer(query: Mapping[str, str]) -> tuple[str, datetime.date, list[Quote]]:
    """What one unit of the base buys of each other currency."""
    asked = asked_in(Question, query)
    rates = Rates.on(asked.on)
    quotes = (rates.quote(asked.base, code) for code in rates.currencies() if code != asked.base)
    return asked.base, asked.on, [quote for quote in quotes if quote]
