"""The part of this subject that a case needs. Only `current_prices` uses the database."""

from collections.abc import Iterable
from functools import cache

from catalog.builtin import seed
from catalog.prices.regions import country_of
from tco.case import Case
from tco.case.shipping import ImportFacts
from tco.case.tariffs import LATIN_AMERICA, RegionPrice, Tariff
from tco.landed.terms import check_names
from tco.lots import in_offer


def current_prices() -> tuple[RegionPrice, ...]:
    from catalog.prices.models import ListPrice, Plan  # Django loads only for the web app.

    rows = ListPrice.objects.latest_listed().filter(country__in=LATIN_AMERICA, plan=Plan.ON_DEMAND)
    return _lowest(
        RegionPrice(
            country=row.country,
            provider=row.price_list.provider,
            region=row.region,
            accelerator=row.accelerator,
            per_accelerator_hour=row.per_accelerator_hour,
            currency=row.currency,
            as_of=row.price_list.as_of,
            source=row.price_list.source,
        )
        for row in rows.exclude(accelerator="").select_related("price_list")
        if row.per_accelerator_hour
    )


def needed(case: Case, known: dict[str, Tariff], prices: tuple[RegionPrice, ...]) -> ImportFacts:
    countries = {*LATIN_AMERICA, case.buyer.country, *(site.country for site in case.sites)}
    tariffs = tuple(tariff for country, tariff in known.items() if country in countries)
    for index, offer in enumerate(case.offers):
        with in_offer(index):
            check_names(offer, tariffs)
    return ImportFacts(tariffs=tariffs, prices=prices)


@cache
def shipped_prices() -> tuple[RegionPrice, ...]:
    return _lowest(
        RegionPrice.load(
            {name: row[name] for name in ("provider", "region", "accelerator", "as_of", "source")}
            | {"country": country, "currency": "USD"}
            | {"per_accelerator_hour": float(row["per_hour"]) / float(row["accelerators"])}
        )
        for row in seed("list_prices.csv")
        if row["per_hour"] and (country := country_of(row["provider"], row["region"])) in LATIN_AMERICA
    )


def _lowest(prices: Iterable[RegionPrice]) -> tuple[RegionPrice, ...]:
    lowest: dict[tuple[str, ...], RegionPrice] = {}
    for price in sorted(prices, key=lambda price: price.per_accelerator_hour):
        lowest.setdefault((price.provider, price.region, price.accelerator, price.currency), price)
    return tuple(lowest[key] for key in sorted(lowest))
