from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from core.models import Job
from core.tables import Column, Table
from procurement.legal.screened import screening_of
from procurement.legal.screening import service
from procurement.records import access
from procurement.web.pages import attempt, rfp_page
from tco.case.screening import VERDICTS
from tco.screening.gate import NO_LIST, OWNERSHIP, ROLES, status
from tco.spelling import plain
from tco.words import say

_PARTIES = (
    Column(say("Party"), "party"),
    Column(say("Offer"), "offer"),
    Column(say("Role"), "role", choice=True),
    Column(say("Result"), lambda row: row["status"][1], choice=True),
)


def page(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), access.rfp_for(request.user, pk)
    if "again" in request.POST:
        service.screen_again(actor, rfp)
        return redirect("procurement:screening", pk)
    if request.method == "POST":
        ticked = (each.partition(":") for each in request.POST.getlist("hit"))
        versions: dict[str, str | None] = {key: version for key, _, version in ticked}
        data = {key: request.POST.get(key, "") for key in ("verdict", "reasons")}
        if attempt(
            request, lambda: service.dispose(actor, rfp, versions, data), say("The disposition is recorded.")
        ):
            return redirect("procurement:screening", pk)
    screening = screening_of(rfp)
    rows = [(key, party) for key, parties in screening.parties.items() for party in parties]
    named = [
        {"offer": key, "party": party.name, "role": ROLES[party.role], "status": status(party)}
        for key, party in rows
    ]
    table = Table(request, say("Parties"), named, _PARTIES)
    return table.download() or rfp_page(
        request,
        rfp,
        "procurement/screening.html",
        "export",
        lists=screening.lists,
        ticked=request.POST.getlist("hit"),
        parties=table,
        matched={plain(party.name): party for _, party in rows if party.hits}.values(),
        waiting=bool(screening.lists) and not all(party.screened for _, party in rows),
        job=Job.objects.filter(subject=service.subject_of(rfp)).last(),
        verdicts=VERDICTS,
        ownership=OWNERSHIP,
        no_list=NO_LIST,
    )


urlpatterns = [path("rfps/<int:pk>/screening/", page, name="screening")]
