from django.core.exceptions import BadRequest
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from catalog.access import PRICES
from catalog.prices import lists
from catalog.prices.models import Plan, PriceList
from core.routes import Routes
from core.tables import Column, Table
from tco.problems import BadInput
from tco.words import say

routes = Routes()
_PRICES = (
    Column(say("Instance"), "instance"),
    Column(say("Provider"), "price_list__provider", choice=True, shown=False),
    Column(say("Accelerator"), "accelerator", choice=True),
    Column(say("Accelerators"), "accelerators", numeric=True, shown=False),
    Column(say("Country"), "country", choice=True, shown=False),
    Column(say("Region"), "region", choice=True),
    Column(say("Plan"), "plan", choice=True, words=dict(Plan.choices)),
    Column(say("Term in months"), lambda price: price.term_months or None, shown=False),
    Column(say("Currency"), "currency", choice=True, shown=False),
    Column(say("Instance, an hour"), lambda price: price.amount, numeric=True),
    Column(say("One accelerator, an hour"), "per_accelerator_hour", numeric=True),
    Column(say("Listed"), "price_list__as_of"),
    Column(say("Note"), "note", shown=False),
)
_LISTS = (
    Column(say("List"), "provider"),
    Column(say("Listed"), "as_of", shown=False),
    Column(say("Source"), "source"),
    Column(say("Prices"), "size", numeric=True),
)


@routes.page("prices/", "prices")
def index(request: HttpRequest) -> HttpResponse:
    try:
        prices = lists.search({"list": request.GET.get("list", "")})
    except BadInput as error:
        raise BadRequest(str(error)) from None
    editions = PriceList.objects.annotate(size=Count("prices")).order_by("provider", "-as_of")
    table = Table(request, say("List prices"), prices, _PRICES)
    sources = Table(request, say("Price lists"), editions, _LISTS, prefix="lists-")
    context = {"prices": table, "lists": sources, "may_edit": PRICES.include(request.user)}
    return table.download() or sources.download() or render(request, "catalog/prices.html", context)


@routes.button("prices/lists/<int:pk>/remove/", "price_list_remove", "catalog:prices")
def remove(request: HttpRequest, pk: int) -> str:
    lists.remove_list(PRICES.require(request.user), get_object_or_404(PriceList, pk=pk))
    return say("The price list is removed.")
