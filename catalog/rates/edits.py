"""Adding rates to the catalog."""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Self

from django.db import transaction
from pydantic import Field, model_validator

from catalog.access import RATES
from catalog.rates.models import RateSheet
from core import audit
from core.models import User
from tco.case.rfp import Day
from tco.case.sourced import Currency
from tco.records import About, Entered, Text, refuse
from tco.words import say

_WORTH_UNDER_A_DOLLAR = ("CLP", "COP", "ARS", "PEN", "MXN", "BRL")


class TypedRate(Entered):
    currency: Annotated[Currency, About("Currency", help="Its ISO code, such as CLP, COP or ARS.")]
    rate: Annotated[
        Decimal,
        Field(ge=Decimal("1e-9"), le=10**12, decimal_places=12),
        About("Units of it", help="As the central bank quotes it, such as 950 pesos for one dollar."),
    ]
    base: Annotated[Currency, About("For one unit of")] = "USD"
    date: Annotated[Day, About("Date of the rate")]
    source: Annotated[Text, About("Source", help="Such as Banco Central de Chile, dólar observado.")]

    @model_validator(mode="after")
    def _right_way_up(self) -> Self:
        if self.currency == self.base:
            raise refuse(say("Choose two different currencies."), "base")
        strong = ("USD", "EUR")
        if (self.currency in _WORTH_UNDER_A_DOLLAR and self.base in strong and self.rate < 1) or (
            self.currency in strong and self.base in _WORTH_UNDER_A_DOLLAR and self.rate > 1
        ):
            cause = say("This looks upside down. Give the {0} that one {1} buys.", self.currency, self.base)
            raise refuse(cause, "rate")
        return self


@transaction.atomic
def add_typed(actor: User, data: object) -> RateSheet:
    RATES.require(actor)
    typed = TypedRate.load(data)
    rates, stated = {typed.currency: f"{typed.rate:f}"}, typed.model_dump(exclude={"currency", "rate"})
    sheet = RateSheet.objects.create(rates=rates, typed=True, added_by=actor, **stated)
    audit.record(actor, "rate.added", "catalog", sheet, after=typed.dump())
    return sheet


@transaction.atomic
def remove_typed(actor: User, sheet: RateSheet) -> None:
    """RFPs that took the rate keep their own copy."""
    RATES.require(actor)
    audit.record(actor, "rate.removed", "catalog", sheet, before={"base": sheet.base, **sheet.rates})
    sheet.delete()


@transaction.atomic
def add_published(
    actor: User, source: str, base: str, days: Mapping[datetime.date, dict[str, str]], sha256: str
) -> int:
    """Returns how many days were new or different."""
    RATES.require(actor)
    known = RateSheet.objects.filter(typed=False, source=source, date__range=(min(days), max(days)))
    held = {date: _exact(rates) for date, rates in known.order_by("id").values_list("date", "rates")}
    added = [
        RateSheet(date=date, base=base, rates=rates, source=source, added_by=actor)
        for date, rates in days.items()
        if held.get(date) != _exact(rates)
    ]
    RateSheet.objects.bulk_create(added, batch_size=1000)
    audit.record(actor, "rates.added", "catalog", source, after={"sha256": sha256, "days": len(added)})
    return len(added)


def _exact(rates: dict[str, str]) -> dict[str, Decimal]:
    return {currency: Decimal(rate) for currency, rate in rates.items()}
