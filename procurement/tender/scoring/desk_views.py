"""An evaluator's own pages. They never hold the RFP itself, only `desk.sheet`."""

from typing import Any

from django.http import Http404, HttpResponse

from core.tables import Column, Table
from procurement.tender.scoring import desk
from procurement.web.visits import Routes, Visit
from tco.problems import BadInput, Problem
from tco.words import say

routes = Routes("scoring/<int:pk>/", home="score_sheet")
_SHEETS = (Column("RFP", "title"), Column(say("Prices"), "prices", choice=True))


@Routes().get("scoring/", "score_sheets")
def index(visit: Visit) -> HttpResponse:
    prices = {True: say("Hidden"), False: say("Shown")}
    seats = desk.seats_of(visit.actor).order_by("-id")
    rows = [{"id": one.rfp_id, "title": one.rfp.title, "prices": prices[one.price_blind]} for one in seats]
    table = Table(visit.request, say("Your score sheets"), rows, _SHEETS)
    return visit.page("scoring/sheets.html", sheets=table)


@routes.page("", "score_sheet")
def sheet(visit: Visit) -> HttpResponse:
    shown, sent = desk.sheet(visit.actor, visit.pk), visit.request.POST
    if visit.posting:
        typed = {
            "conflicts": sent.getlist("conflicts"),
            "statement": visit.typed("statement").strip() or None,
        }
        if visit.attempt(lambda: desk.declare(visit.actor, visit.pk, typed, sent.getlist("seen"))):
            return visit.leave(say("Your declaration is recorded."))
        shown |= typed | {"must_declare": True}
    return visit.page("scoring/sheet.html", sheet=shown)


@routes.page("<str:key>/", "score_offer")
def offer(visit: Visit, key: str) -> HttpResponse:
    shown = desk.sheet(visit.actor, visit.pk)
    if (one := next((one for one in shown["offers"] if one["id"] == key), None)) is None:
        raise Http404
    for criterion in one["criteria"]:
        sent = {part: visit.typed(f"{part}:{criterion['id']}").strip() for part in ("points", "reason")}
        criterion["typed"] = {part: text for part, text in sent.items() if text}
    if visit.posting and visit.attempt(lambda: _give_scores(visit, key, one["criteria"])):
        return visit.leave(say("Your scores are recorded."))
    return visit.page("scoring/offer.html", sheet=shown, offer=one)


def _give_scores(visit: Visit, key: str, criteria: list[dict[str, Any]]) -> bool:
    """A refusal names each criterion as the page does."""
    scores = {criterion["id"]: criterion["typed"] for criterion in criteria if criterion["typed"]}
    data = {"scores": scores, "brief": visit.request.POST.get("brief")}
    try:
        return bool(desk.give_scores(visit.actor, visit.pk, key, data))
    except BadInput as error:
        names = {f"scores.{criterion['id']}": criterion["name"] for criterion in criteria}
        labels = names | {f"{place}.points": say("Points for {0}", name) for place, name in names.items()}
        labels |= {f"{place}.reason": say("Reason for {0}", name) for place, name in names.items()}
        raise BadInput.of(Problem(labels.get(p.place, ""), p.message) for p in error.problems) from None
