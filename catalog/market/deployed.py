"""The shipped market, with the lists, rates and system prices that this deployment has added."""

import csv
import datetime
import io

from django.conf import settings
from django.db.models import F

from catalog import current
from catalog.market.prices import DollarRate, Market, TokenPrice, rents_of, shipped
from catalog.prices.models import ListPrice, Plan
from catalog.rates.lookup import Rates
from catalog.taxes import tariffs
from tco.problems import BadInput
from tco.words import say

TOKEN_PRICES = "market_tokens.csv"


def market(country: str, today: datetime.date) -> Market:
    known, rates = shipped(), Rates.on(today)
    imported = (
        ListPrice.objects.exclude(price_list__sha256="")
        .exclude(plan=Plan.SPOT)
        .filter(currency="USD", country__in=("US", country), per_accelerator_hour__gt=0)
        .values(
            "accelerator",
            "country",
            "term_months",
            provider=F("price_list__provider"),
            as_of=F("price_list__as_of"),
            source=F("price_list__source"),
            usd_per_accelerator_hour=F("per_accelerator_hour"),
        )
    )
    quotes = (rates.quote("USD", code) for code in rates.currencies() if code != "USD")
    return Market(
        current.systems(),
        known.rents + rents_of(map(dict, imported), current.accelerators()),
        known.tokens + _token_prices(),
        known.rates + tuple(DollarRate(q.into, float(q.rate), q.date, q.source) for q in quotes if q),
        frozenset(tariffs.current()),
    )


def _token_prices() -> tuple[TokenPrice, ...]:
    path = settings.DATA_DIR / TOKEN_PRICES
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    prices = []
    for line, row in enumerate(csv.DictReader(io.StringIO(text), restkey="more"), 2):
        try:
            prices.append(TokenPrice.load({name: cell for name, cell in row.items() if cell}))
        except BadInput as error:
            raise BadInput("", say("{0}, line {1}: {2}", TOKEN_PRICES, str(line), str(error))) from None
    return tuple(prices)
