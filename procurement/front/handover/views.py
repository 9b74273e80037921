from django.http import HttpResponse

from core.models import Role, User
from procurement.front.handover import service
from procurement.web.visits import Routes, Visit
from tco.words import say


@Routes(home="handovers").page("handovers/", "handovers")
def index(visit: Visit) -> HttpResponse:
    rfps = service.leaderless(visit.actor)
    if visit.posting:
        number, username = visit.typed("rfp"), visit.typed("user")
        pk = int(number) if number.isdecimal() and len(number) < 10 else 0
        visit.attempt(lambda: service.hand_over(visit.actor, pk, username), say("The RFP is handed over."))
        return visit.leave()
    rows = [(rfp, service.former_leads(rfp)) for rfp in rfps]
    people = User.objects.filter(is_active=True, role=Role.PROCUREMENT).order_by("username")
    return visit.page("handovers.html", rows=rows, people=people)
