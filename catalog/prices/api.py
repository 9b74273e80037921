from datetime import date

from django.shortcuts import get_object_or_404

from catalog.prices import lists
from catalog.prices.models import ListPrice, Plan, PriceList
from core.api import filters
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe, shape, shown, told

ListShown = shape("PriceList", id=int, provider=str, as_of=date, source=str, sha256=str)
PriceShown = shape(
    "ListPrice",
    id=int,
    price_list=ListShown,
    **dict.fromkeys(("instance", "accelerator", "region", "country", "currency", "note"), str),
    accelerators=float | None,
    plan=Plan,
    term_months=int,
    per_hour=told(str | None, "Null when unknown."),
    per_accelerator_hour=float | None,
)


def _price(row: ListPrice) -> Json:
    per_hour = None if row.amount is None else str(row.amount)
    return shown(PriceShown, row, price_list=shown(ListShown, row.price_list), per_hour=per_hour)


class ListPrices(Endpoint, at="prices/", name="api-prices"):
    query = (*lists.FILTERS, "list")

    @describe(Page(PriceShown))
    def get(self) -> Json:
        """The latest price of each instance, region and plan; or, given `list`, all of that list's."""
        return self.page(lists.search(self.request.query_params.dict()), _price)


class PriceLists(Endpoint, at="prices/lists/", name="api-price-lists"):
    filters = {"provider": filters.exact("provider")}

    @describe(Page(ListShown))
    def get(self) -> object:
        return PriceList.objects.all()


class PriceListDetail(Endpoint, at="prices/lists/<int:pk>/", name="api-price-list"):
    @describe(ListShown)
    def get(self, pk: int) -> object:
        return get_object_or_404(PriceList, pk=pk)

    @describe()
    def delete(self, pk: int) -> None:
        lists.remove_list(self.actor, get_object_or_404(PriceList, pk=pk))
