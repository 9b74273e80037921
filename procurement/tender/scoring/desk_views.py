"""An evaluator's own pages. They never hold the RFP itself, only `desk.sheet`."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from core.tables import Column, Table
from procurement.records import access
from procurement.tender.scoring import desk
from procurement.web.pages import attempt
from tco.problems import BadInput, Problem
from tco.words import say

_SHEETS = (Column("RFP", "title"), Column(say("Prices"), "prices", choice=True))


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    rows = [
        {
            "id": seat.rfp_id,
            "title": seat.rfp.title,
            "prices": say("Hidden") if seat.price_blind else say("Shown"),
        }
        for seat in desk.seats_of(access.actor_of(request)).order_by("-id")
    ]
    table = Table(request, say("Your score sheets"), rows, _SHEETS)
    return table.download() or render(request, "procurement/scoring/sheets.html", {"sheets": table})


def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    actor, sent = access.actor_of(request), request.POST
    shown = desk.sheet(actor, pk)
    if request.method == "POST":
        typed = {
            "conflicts": sent.getlist("conflicts"),
            "statement": sent.get("statement", "").strip() or None,
        }
        done = say("Your declaration is recorded.")
        if attempt(request, lambda: desk.declare(actor, pk, typed, sent.getlist("seen")), done):
            return redirect("procurement:score_sheet", pk)
        shown |= typed | {"must_declare": True}
    return render(request, "procurement/scoring/sheet.html", {"sheet": shown})


def offer(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    actor = access.actor_of(request)
    shown = desk.sheet(actor, pk)
    one = next((one for one in shown["offers"] if one["id"] == key), None)
    if one is None:
        raise Http404
    for criterion in one["criteria"]:
        sent = {
            part: request.POST.get(f"{part}:{criterion['id']}", "").strip() for part in ("points", "reason")
        }
        criterion["typed"] = {part: text for part, text in sent.items() if text}
    if request.method == "POST":
        scores = {criterion["id"]: criterion["typed"] for criterion in one["criteria"] if criterion["typed"]}
        data = {"scores": scores, "brief": request.POST.get("brief")}
        try:
            desk.give_scores(actor, pk, key, data)
        except BadInput as error:
            labels = {f"scores.{c['id']}": c["name"] for c in one["criteria"]}
            labels |= {f"{place}.points": say("Points for {0}", name) for place, name in labels.items()} | {
                f"{place}.reason": say("Reason for {0}", name) for place, name in labels.items()
            }
            for problem in error.problems:
                named = Problem(labels.get(problem.place, ""), problem.message)
                messages.error(request, say("Nothing was changed. {0}", named))
        else:
            messages.success(request, say("Your scores are recorded."))
            return redirect("procurement:score_sheet", pk)
    return render(request, "procurement/scoring/offer.html", {"sheet": shown, "offer": one})


urlpatterns = [
    path("scoring/", index, name="score_sheets"),
    path("scoring/<int:pk>/", sheet, name="score_sheet"),
    path("scoring/<int:pk>/<str:key>/", offer, name="score_offer"),
]
