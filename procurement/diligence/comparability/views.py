"""The page that shows whether an offer's evidence is comparable."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path
from django.views.decorators.http import require_http_methods, require_POST

from procurement.diligence.comparability import service
from procurement.diligence.comparability.review import Review, reviews
from procurement.models import Offer, Workload
from procurement.records import access
from procurement.web.pages import attempt, editable_rfp, rfp_page
from tco.inference.conditions import FLAGS, Aspect
from tco.problems import BadInput
from tco.words import say

_PAGE = "procurement:offer_comparability"


@require_http_methods(["GET", "HEAD"])
def page(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    return _page(request, get_object_or_404(access.rfp_for(request.user, pk).offers, pk=item))


@require_POST
def accept(request: HttpRequest, pk: int, item: int, workload: int) -> HttpResponse:
    offer, lot = _target(request, pk, item, workload)
    aspect, reason, seen = (request.POST.get(name, "") for name in ("aspect", "reason", "seen"))
    actor, done = access.actor_of(request), say("The difference is accepted in your name.")
    if not attempt(request, lambda: service.accept(actor, offer, lot, aspect, reason, seen), done):
        return _page(request, offer, typed={"workload": lot.key, "aspect": aspect, "reason": reason})
    return redirect(_PAGE, pk, item)


@require_POST
def take_back(request: HttpRequest, pk: int, item: int, workload: int) -> HttpResponse:
    offer, lot = _target(request, pk, item, workload)
    actor, aspect = access.actor_of(request), request.POST.get("aspect", "")
    attempt(
        request, lambda: service.take_back(actor, offer, lot, aspect), say("The acceptance is taken back.")
    )
    return redirect(_PAGE, pk, item)


@require_POST
def use_published(request: HttpRequest, pk: int, item: int, workload: int) -> HttpResponse:
    offer, lot = _target(request, pk, item, workload)
    actor, sweep = access.actor_of(request), request.POST.get("benchmark", "")
    done = say("The public benchmark is attached. Add your quality pass rate to the evidence.")
    attempt(request, lambda: service.use_published(actor, offer, lot, sweep), done)
    return redirect(_PAGE, pk, item)


def _target(request: HttpRequest, pk: int, item: int, workload: int) -> tuple[Offer, Workload]:
    rfp = editable_rfp(request, pk)
    return get_object_or_404(rfp.offers, pk=item), get_object_or_404(rfp.workloads, pk=workload)


def _page(request: HttpRequest, offer: Offer, **context: Any) -> HttpResponse:
    try:
        found = reviews(offer)
    except BadInput as error:
        messages.error(request, say("The evidence can't be compared as the RFP stands. {0}", error))
        return redirect(offer)
    rows = {row.key: row for row in offer.rfp.workloads.all()}
    lots = [
        (
            rows[review.workload],
            review,
            [_row(review, aspect) for aspect in (review.own.aspects if review.own else ())],
        )
        for review in found
    ]
    return rfp_page(
        request, offer.rfp, "procurement/comparability.html", "offers", offer=offer, lots=lots, **context
    )


def _row(review: Review, aspect: Aspect) -> dict[str, Any]:
    others: dict[str, list[str]] = {}
    for name, compared in review.others.items():
        for theirs in compared.aspects:
            if theirs.name == aspect.name:
                others.setdefault(theirs.tested, []).append(name)
    return {"aspect": aspect, "flag": FLAGS.get(aspect.verdict), "others": list(others.items())}


_routes = [
    path("", page, name="offer_comparability"),
    path("<int:workload>/accept/", accept, name="difference_accept"),
    path("<int:workload>/take-back/", take_back, name="difference_take_back"),
    path("<int:workload>/public/", use_published, name="evidence_published"),
]
urlpatterns = [path("rfps/<int:pk>/offers/<int:item>/comparability/", include(_routes))]
