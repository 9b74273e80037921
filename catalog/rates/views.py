from typing import cast

from babel.numbers import get_currency_name
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from catalog.access import RATES
from catalog.rates import edits
from catalog.rates.lookup import answer
from catalog.rates.models import RateSheet
from core.forms.form import RecordForm
from core.models import User
from core.routes import Routes
from core.tables import Column, Table
from tco.problems import BadInput
from tco.words import joined, say

routes = Routes()
_TYPED = (
    Column(
        say("Rate"), lambda sheet: joined(f"1 {sheet.base} = {n} {code}" for code, n in sheet.rates.items())
    ),
    Column(say("Date"), "date"),
    Column(say("Source"), "source"),
    Column(say("Added by"), "added_by", shown=False),
)


@routes.page("rates/", "rates")
def index(request: HttpRequest) -> HttpResponse:
    actor = cast(User, request.user)
    form = RecordForm(request, edits.TypedRate, {"base": "USD"})
    if form.submit(lambda data, _: edits.add_typed(actor, data), say("The rate is in the catalog.")):
        return redirect("catalog:rates")
    try:
        base, day, quotes = answer(request.GET.dict())
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("catalog:rates")
    columns = (
        Column(say("Currency"), "into"),
        Column(say("Name"), lambda quote: get_currency_name(quote.into, locale="en")),
        Column(say("For 1 {0}", base), "rate", numeric=True),
        Column(say("Source and date"), "source"),
    )
    table = Table(request, say("Exchange rates"), quotes, columns)
    sheets = RateSheet.objects.filter(typed=True).select_related("added_by")
    typed = Table(request, say("Typed rates"), list(sheets), _TYPED, prefix="typed-")
    context = {
        "base": base,
        "day": day,
        "rates": table,
        "stale": {quote.into for quote in quotes if quote.stale_on(day)},
        "typed": typed,
        "form": form if RATES.include(actor) else None,
    }
    return table.download() or typed.download() or render(request, "catalog/rates.html", context)


@routes.button("rates/typed/<int:pk>/remove/", "rate_remove", "catalog:rates")
def remove(request: HttpRequest, pk: int) -> str:
    edits.remove_typed(RATES.require(request.user), get_object_or_404(RateSheet, pk=pk, typed=True))
    return say("The rate is removed.")
