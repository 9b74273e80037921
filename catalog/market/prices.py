"""What the market asks for servers, rent and tokens. Needs no Django."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from statistics import median

from catalog import builtin
from catalog.market.bands import Band, band_of, plausible
from catalog.prices.regions import country_of
from catalog.taxes import tariffs
from tco.case.rfp import Day
from tco.case.sourced import NonNegative, Positive
from tco.datasheets import Accelerator, SystemSheet, find_accelerator
from tco.inference.selection import family_key
from tco.records import Record, Text

_HOURLY_USD = (0.3, 50)
"""No current data-centre accelerator rents outside this, however few listings there are to compare."""
_CACHED_SHARE_OF_PRICE = 0.1
"""What a buyer who seeks a cache rate may find: Fireworks lists a tenth for gpt-oss-120b."""
_EXPERT_COUNTS = re.compile(r"(17b\d+e|a22b|v0\d)$")


class Rent(Record):
    accelerator: str
    provider: str
    country: str
    term_months: int
    """0 on demand."""
    usd_per_accelerator_hour: float
    as_of: Day
    source: str


class TokenPrice(Record):
    """In US dollars a million tokens."""

    model: Text
    provider: Text
    input_usd: Positive
    output_usd: Positive
    cached_input_usd: NonNegative | None = None
    as_of: Day
    source: Text


@dataclass(frozen=True)
class DollarRate:
    currency: str
    per_usd: float
    date: datetime.date
    source: str


@dataclass(frozen=True)
class Listed:
    band: Band
    sources: tuple[str, ...]


@dataclass(frozen=True)
class TokenRates(Listed):
    """`band` is of output."""

    input: Band
    cached_input: Band


@dataclass(frozen=True)
class Market:
    systems: tuple[SystemSheet, ...]
    rents: tuple[Rent, ...]
    tokens: tuple[TokenPrice, ...]
    rates: tuple[DollarRate, ...]
    taxed: frozenset[str]
    """The countries whose import taxes the catalog holds."""

    def rent(self, accelerator: str, country: str, term_months: int = 0) -> Listed | None:
        by_provider = defaultdict(list)
        for each in self.rents:
            same = (each.accelerator, each.country, each.term_months) == (accelerator, country, term_months)
            if same and _HOURLY_USD[0] <= each.usd_per_accelerator_hour <= _HOURLY_USD[1]:
                by_provider[each.provider].append(each)
        listed, sources = [], {}
        for provider, rows in by_provider.items():
            latest = max(rows, key=lambda row: row.as_of)
            prices = [row.usd_per_accelerator_hour for row in rows if row.as_of == latest.as_of]
            listed.append((provider, median(prices), latest.as_of))
            sources[provider] = latest.source
        if not (kept := list(compress(listed, plausible([price for _, price, _ in listed])))):
            return None
        return Listed(band_of(kept), tuple(dict.fromkeys(sources[provider] for provider, *_ in kept)))

    def token_rates(self, model: str) -> TokenRates | None:
        rows = sorted((row for row in self.tokens if _key(row.model) == _key(model)), key=lambda r: r.as_of)
        latest = list({row.provider.casefold(): row for row in rows}.values())
        if not (kept := list(compress(latest, plausible([r.input_usd + r.output_usd for r in latest])))):
            return None

        def across(prices: Iterable[float]) -> Band:
            return band_of([(row.provider, p, row.as_of) for row, p in zip(kept, prices, strict=True)])

        # A provider that lists no cache rate charges for repeated input in full.
        inputs = across(row.input_usd for row in kept)
        cached = across(
            row.input_usd if row.cached_input_usd is None else row.cached_input_usd for row in kept
        )
        return TokenRates(
            across(row.output_usd for row in kept),
            tuple(dict.fromkeys(row.source for row in kept)),
            inputs,
            replace(cached, low=min(cached.low, inputs.value * _CACHED_SHARE_OF_PRICE)),
        )

    def rate(self, currency: str) -> DollarRate | None:
        found = (rate for rate in self.rates if rate.currency == currency)
        return max(found, key=lambda rate: rate.date, default=None)


def server_price(sheet: SystemSheet) -> Band | None:
    """An undated price is no market data."""
    months = re.findall(r"(20\d\d)(?:-(0[1-9]|1[0-2]))?", sheet.price_as_of or "")
    if not (sheet.price_low_usd and sheet.price_high_usd and months):
        return None
    low, high = sorted((sheet.price_low_usd, sheet.price_high_usd))
    year, month = months[-1]
    return Band(low, (low + high) / 2, high, datetime.date(int(year), int(month or 1), 1))


def rents_of(rows: Iterable[dict[str, object]], chips: tuple[Accelerator, ...]) -> tuple[Rent, ...]:
    """Under the catalog's ids, and without what it does not know."""
    named = cache(lambda name: find_accelerator(name, chips))
    return tuple(Rent.load(r | {"accelerator": chip.id}) for r in rows if (chip := named(r["accelerator"])))


@cache
def shipped() -> Market:
    hyperscalers = [
        {name: row[name] for name in ("accelerator", "provider", "as_of", "source")}
        | {"country": country_of(row["provider"], row["region"]), "term_months": 0}
        | {"usd_per_accelerator_hour": float(row["per_hour"]) / float(row["accelerators"])}
        for row in builtin.seed("list_prices.csv")
    ]
    tokens = ({name: cell for name, cell in row.items() if cell} for row in builtin.seed("market_tokens.csv"))
    bank = builtin.seed("market.yaml")["exchange_rates"]
    per_euro = bank["per_euro"]
    rates = (DollarRate(c, n / per_euro["USD"], bank["date"], bank["source"]) for c, n in per_euro.items())
    return Market(
        builtin.systems(),
        rents_of([*builtin.seed("market_rents.csv"), *hyperscalers], builtin.accelerators()),
        tuple(map(TokenPrice.load, tokens)),
        (*rates, *(DollarRate(**each) for each in builtin.seed("market.yaml")["dollar_rates"])),
        frozenset(tariffs.shipped()),
    )


@cache
def _key(model: str) -> str:
    return _EXPERT_COUNTS.sub("", family_key(model))
