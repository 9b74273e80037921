from typing import Any

from django.shortcuts import get_object_or_404

from core.api import filters
from core.api.endpoint import Json
from core.api.shapes import Page, describe, shape
from core.models import Role
from procurement.records import members
from procurement.records.access import EDITORS, memberships
from procurement.web.api import RFP, Endpoint
from tco.records import Entered

Member = shape("Member", user=str, role=Role)


class MemberRole(Entered):
    role: Role | None = None


def _show(membership: Any) -> Json:
    return {"user": membership.user.username, "role": membership.acting_role}


class MemberList(Endpoint, at=f"{RFP}members/", name="members"):
    filters = {"role": filters.choice("role", Role.values)}

    @describe(Page(Member))
    def get(self, pk: int) -> Json:
        return self.page(memberships(rfp=self.rfp()), _show)


class MemberDetail(Endpoint, at=f"{RFP}members/<str:username>/", name="member"):
    @describe(Member)
    def get(self, pk: int, username: str) -> Json:
        return _show(get_object_or_404(memberships(rfp=self.rfp(), user__username=username)))

    @describe(Member, takes=MemberRole)
    def put(self, pk: int, username: str) -> Json:
        rfp = self.rfp(*EDITORS)
        user, role = members.find_user(username), MemberRole.load(self.body("user")).dump().get("role")
        return {"user": user.username, "role": members.set_member(self.actor, rfp, user, role).role}

    @describe()
    def delete(self, pk: int, username: str) -> None:
        rfp = self.rfp(*EDITORS)
        member = get_object_or_404(rfp.memberships, user__username=username)
        members.remove_member(self.actor, rfp, member.user)
