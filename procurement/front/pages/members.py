"""An RFP's members."""

from django.http import HttpResponse

from core.models import Role, User
from core.tables import Column, Table
from procurement.records import access, members
from procurement.web.visits import RFP, Routes, Visit
from tco.words import say

routes = Routes(f"{RFP}members/", "members")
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


@routes.page("", "members", sends=access.EDITORS)
def index(visit: Visit) -> HttpResponse:
    if visit.posting:
        if user := visit.attempt(lambda: members.find_user(visit.typed("user"))):
            role = visit.typed("role")
            visit.attempt(lambda: members.set_member(visit.actor, visit.rfp, user, role), say("Saved."))
        return visit.leave()
    table = Table(visit.request, say("Members"), list(access.memberships(rfp=visit.rfp)), _COLUMNS)
    users = User.objects.filter(is_active=True).order_by("username")
    return visit.page("members.html", memberships=table, users=users, roles=Role.choices)


@routes.button("<int:item>/remove/", "member_remove")
def remove(visit: Visit) -> HttpResponse:
    user = visit.row(visit.rfp.memberships).user
    members.remove_member(visit.actor, visit.rfp, user)
    elsewhere = "procurement:rfps" if user == visit.actor else None
    return visit.leave(say("{0} is no longer a member.", user), elsewhere)
