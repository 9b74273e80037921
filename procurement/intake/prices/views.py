from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from catalog.prices.models import ListPrice, Plan
from core.forms.form import RecordForm
from procurement.intake.prices.offers import add_offer_at, draft
from procurement.models import Offer
from procurement.records import access, offers
from procurement.web.pages import attempt, editable_rfp, form_page, layout_for
from tco import case
from tco.problems import BadInput
from tco.words import say


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    try:
        pk, item = int(request.POST["rfp"]), int(request.POST["price"])
    except (KeyError, ValueError):
        raise Http404 from None
    rfp, price = editable_rfp(request, pk), get_object_or_404(ListPrice, pk=item)
    try:
        return _added(request, add_offer_at(access.actor_of(request), rfp, price), price)
    except BadInput as error:
        messages.warning(request, say("The list price alone does not make an offer. {0}", error))
        return redirect("procurement:offer_from_price_form", pk, item)


def complete(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp, price = editable_rfp(request, pk), get_object_or_404(ListPrice, pk=item)
    back = reverse("catalog:prices")
    if (start := attempt(request, lambda: draft(rfp, price))) is None:
        return redirect(back)
    form = RecordForm(request, case.Offer, start, layout=layout_for(rfp))
    if offer := form.submit(lambda data, _: offers.add_offer(access.actor_of(request), rfp, data)):
        return _added(request, offer, price)
    intro = say("Fill in what the price list does not say.")
    return form_page(request, rfp, form, "offers", heading=say("New offer"), intro=intro, cancel_url=back)


def _added(request: HttpRequest, offer: Offer, price: ListPrice) -> HttpResponse:
    messages.success(request, say("The offer {0} is saved. Its price covers the instance alone.", offer))
    if price.plan == Plan.SPOT:
        messages.warning(
            request, say("A spot price changes, and the provider can take the instance back at any time.")
        )
    return redirect(offer)


urlpatterns = [
    path("offers/from-price/", add, name="offer_from_price"),
    path("rfps/<int:pk>/prices/<int:item>/offer/", complete, name="offer_from_price_form"),
]
