"""An RFP's members."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from core.models import Role, User
from core.tables import Column, Table
from procurement.records import access, members
from procurement.web.pages import attempt, editable_rfp, rfp_page
from tco.words import say

_RIGHTS = {
    Role.PROCUREMENT: say("Edit everything and evaluate"),
    Role.FINANCE: say("Edit the financial terms and evaluate"),
    Role.LEGAL: say("Decide on export flags and screening matches, and sign off"),
}
_COLUMNS = (
    Column(say("Person"), "user"),
    Column(say("Role"), "acting_role", words=dict(Role.choices)),
    Column(say("Can"), lambda membership: _RIGHTS.get(membership.acting_role, say("Read everything"))),
)


def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    if request.method == "POST":
        access.require(request.user, rfp, *access.EDITORS)
        actor, username = access.actor_of(request), request.POST.get("user", "")
        role = request.POST.get("role")
        attempt(
            request, lambda: members.set_member(actor, rfp, members.find_user(username), role), say("Saved.")
        )
        return redirect("procurement:members", pk)
    table = Table(request, say("Members"), list(access.memberships(rfp=rfp)), _COLUMNS)
    return table.download() or rfp_page(
        request,
        rfp,
        "procurement/members.html",
        "members",
        memberships=table,
        users=User.objects.filter(is_active=True).order_by("username"),
        roles=Role.choices,
    )


@require_POST
def remove(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    user = get_object_or_404(rfp.memberships, pk=item).user
    attempt(request, lambda: members.remove_member(actor, rfp, user), say("{0} is no longer a member.", user))
    still_in = rfp.memberships.filter(user=actor).exists()
    return redirect("procurement:members", pk) if still_in else redirect("procurement:rfps")
