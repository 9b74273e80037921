from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from catalog.access import PRICES
from catalog.prices import lists
from catalog.prices.models import Plan, PriceList
from core.tables import Column, Table
from tco.problems import BadInput
from tco.words import say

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


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        lists.remove_list(PRICES.require(request.user), get_object_or_404(PriceList, pk=pk))
        messages.success(request, say("The price list is removed."))
    except BadInput as error:
        messages.error(request, str(error))
    return redirect("catalog:prices")


urlpatterns = [
    path("prices/", index, name="prices"),
    path("prices/lists/<int:pk>/remove/", remove, name="price_list_remove"),
]
