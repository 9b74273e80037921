from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from catalog.rates.lookup import Rates
from procurement.intake.rates.service import take_rates
from procurement.records import access
from procurement.records.rates import as_rate
from procurement.web.pages import attempt, rfp_page
from tco.words import say


def index(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), access.rfp_for(request.user, pk)
    if request.method == "POST":
        chosen = request.POST.getlist("currency")
        attempt(request, lambda: take_rates(actor, rfp, chosen), say("The RFP now uses the catalog's rate."))
        return redirect("procurement:rates", pk)
    terms = rfp.record()
    rates, rows = Rates.on(terms.as_of), []
    for currency, held in sorted(terms.fx.items()):
        quote = rates.quote(currency, rfp.currency)
        listed = as_rate(quote) | {"stale": quote.stale_on(terms.as_of)} if quote else None
        rows.append(
            (
                currency,
                held,
                listed,
                listed and (listed["rate"], listed["source"]) != (held.rate, held.source),
            )
        )
    others = [
        c for c in rates.currencies() if c not in (rfp.currency, *terms.fx) and rates.quote(c, rfp.currency)
    ]
    return rfp_page(request, rfp, "procurement/rates.html", "overview", rows=rows, others=others)


urlpatterns = [path("rfps/<int:pk>/rates/", index, name="rates")]
