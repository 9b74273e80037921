from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from catalog.prices import lists
from catalog.prices.models import Plan, PriceList
from catalog.prices.search import FILTERS, choices, search
from core.models import User
from tco.problems import BadInput


def index(request: HttpRequest) -> HttpResponse:
    try:
        prices = search(request.GET.dict())
    except BadInput as error:
        raise BadRequest(str(error)) from None
    plans = dict(Plan.choices)
    filters = [
        (name, label, [(value, plans.get(value, value)) for value in choices(name)], request.GET.get(name))
        for name, (label, _) in FILTERS.items()
    ]
    context = {
        "page": Paginator(prices, 50).get_page(request.GET.get("page")),
        "filters": filters,
        "lists": PriceList.objects.annotate(size=Count("prices")).order_by("provider", "-as_of"),
        "may_edit": lists.may_edit(request.user),
    }
    return render(request, "catalog/prices.html", context)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    assert isinstance(request.user, User)
    try:
        lists.remove_list(request.user, get_object_or_404(PriceList, pk=pk))
        messages.success(request, "The price list is removed.")
    except BadInput as error:
        messages.error(request, str(error))
    return redirect("catalog:prices")
