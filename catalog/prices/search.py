"""The filters that the page and the API share."""

from collections.abc import Mapping

from catalog.prices.models import ListPrice, Prices
from tco.problems import BadInput
from tco.spelling import storable
from tco.words import say

FILTERS = ("provider", "accelerator", "country", "region", "plan")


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
