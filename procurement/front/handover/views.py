from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from core.models import Role, User
from procurement.front.handover import service
from procurement.records import access
from procurement.web.pages import attempt
from tco.words import say


def index(request: HttpRequest) -> HttpResponse:
    actor = access.actor_of(request)
    rfps = service.leaderless(actor)
    if request.method == "POST":
        number, username = request.POST.get("rfp", ""), request.POST.get("user", "")
        pk = int(number) if number.isdecimal() and len(number) < 10 else 0
        attempt(request, lambda: service.hand_over(actor, pk, username), say("The RFP is handed over."))
        return redirect("procurement:handovers")
    context = {
        "rows": [(rfp, service.former_leads(rfp)) for rfp in rfps],
        "people": User.objects.filter(is_active=True, role=Role.PROCUREMENT).order_by("username"),
    }
    return render(request, "procurement/handovers.html", context)


urlpatterns = [path("handovers/", index, name="handovers")]
