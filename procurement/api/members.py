from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from procurement import members
from procurement.access import EDITORS
from procurement.api.base import Endpoint, Json
from procurement.models import Membership


def _show(membership: Membership) -> Json:
    return {"user": membership.user.username, "role": membership.role}


class MemberList(Endpoint):
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.rfp().memberships.select_related("user"), _show)


class MemberDetail(Endpoint):
    def put(self, request: Request, pk: int, username: str) -> Response:
        rfp = self.rfp(*EDITORS)
        user, role = members.find_user(username), self.body().get("role")
        return Response(_show(members.set_member(self.actor, rfp, user, role)))

    def delete(self, request: Request, pk: int, username: str) -> Response:
        rfp = self.rfp(*EDITORS)
        members.remove_member(
            self.actor, rfp, get_object_or_404(rfp.memberships, user__username=username).user
        )
        return Response(status=204)
