"""Adding, removing and searching price lists."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any

from django.db import transaction
from django.utils import timezone

from catalog.access import PRICES
from catalog.prices.models import ListPrice, PriceList, Prices
from catalog.prices.regions import country_of, provider_named
from core import audit
from core.models import User
from tco.case.rfp import Day
from tco.problems import BadInput
from tco.records import About, Entered, Text
from tco.spelling import storable
from tco.words import say

FILTERS = ("provider", "accelerator", "country", "region", "plan")


class Listing(Entered):
    provider: Annotated[Text, About("Provider", help="Such as AWS, Azure or Google Cloud.")]
    as_of: Annotated[Day, About("Date of the prices", help="The day on which the list was downloaded.")]
    source: Annotated[Text, About("Source", help="Where the list came from.")]


@transaction.atomic
def add_list(actor: User, listing: Listing, sha256: str, prices: Iterable[dict[str, Any]]) -> PriceList:
    """`prices` are as `formats.prices.listing.plain_price` writes them."""
    PRICES.require(actor)
    if listing.as_of > timezone.localdate():
        raise BadInput("as_of", say("Is in the future. Give the day on which the list was downloaded."))
    provider = provider_named(listing.provider)
    if known := PriceList.objects.filter(sha256=sha256, provider=provider, as_of=listing.as_of).first():
        return known
    added = PriceList.objects.create(
        provider=provider, as_of=listing.as_of, source=listing.source, sha256=sha256, added_by=actor
    )
    rows = [ListPrice(price_list=added, **row) for row in columns(provider, _in_force(prices, listing))]
    if not rows:
        raise BadInput("as_of", say("No price in this list holds on that day. Check the date."))
    ListPrice.objects.bulk_create(rows, batch_size=2000)
    audit.record(actor, "prices.added", "catalog", added, after={"sha256": sha256, "prices": len(rows)})
    return added


@transaction.atomic
def remove_list(actor: User, price_list: PriceList) -> None:
    """Offers made from it keep their own copy of the price."""
    PRICES.require(actor)
    if not price_list.sha256:
        raise BadInput("", say("A shipped list cannot be removed. Import a later one to supersede it."))
    audit.record(actor, "prices.removed", "catalog", price_list, before={"sha256": price_list.sha256})
    price_list.delete()


def columns(provider: str, prices: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    country = cache(country_of)
    for price in prices:
        amount, count = price["per_hour"], price["accelerators"]
        yield {name: value for name, value in price.items() if name not in ("effective", "until")} | {
            "accelerator": price["accelerator"] or "",
            "country": country(provider, price["region"]),
            "per_hour": amount or "",
            "per_accelerator_hour": float(amount) / count if amount and count else None,
        }


def _in_force(prices: Iterable[dict[str, Any]], listing: Listing) -> Iterator[dict[str, Any]]:
    """Azure lists a meter's coming price beside its present one."""
    day = listing.as_of.isoformat()
    return (price for price in prices if (price["effective"] or day) <= day <= (price["until"] or day))


def search(query: Mapping[str, str]) -> Prices:
    """The latest price of each thing listed; or, given `list`, every price of that list."""
    prices, chosen = ListPrice.objects.select_related("price_list"), query.get("list", "")
    if chosen and not (chosen.isascii() and chosen.isdecimal() and len(chosen) < 10):
        raise BadInput("list", say("Must be the number of a price list."))
    prices = prices.filter(price_list=int(chosen)) if chosen else prices.latest_listed()
    for name in FILTERS:
        if value := storable(query.get(name, ""), nul=""):
            column = "price_list__provider" if name == "provider" else name
            prices = prices.filter(**{f"{column}__iexact": value})
    return prices
