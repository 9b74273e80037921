from django.http import HttpResponse

from catalog.rates.lookup import Rates
from procurement.intake.rates.service import take_rates
from procurement.records.rates import as_rate
from procurement.web.visits import RFP, Routes, Visit
from tco.words import say


@Routes(RFP, "overview", "rates").page("rates/", "rates")
def index(visit: Visit) -> HttpResponse:
    rfp = visit.rfp
    if visit.posting:
        chosen, done = visit.request.POST.getlist("currency"), say("The RFP now uses the catalog's rate.")
        visit.attempt(lambda: take_rates(visit.actor, rfp, chosen), done)
        return visit.leave()
    terms = rfp.record()
    rates, rows = Rates.on(terms.as_of), []
    for currency, held in sorted(terms.fx.items()):
        quote = rates.quote(currency, rfp.currency)
        listed = as_rate(quote) | {"stale": quote.stale_on(terms.as_of)} if quote else None
        differs = listed and (listed["rate"], listed["source"]) != (held.rate, held.source)
        rows.append((currency, held, listed, differs))
    unused = (code for code in rates.currencies() if code not in (rfp.currency, *terms.fx))
    return visit.page("rates.html", rows=rows, others=[c for c in unused if rates.quote(c, rfp.currency)])
