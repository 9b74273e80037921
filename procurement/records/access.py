"""Who may see and do what. An outsider is told that nothing is there, not that it is forbidden."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Case, CharField, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Concat
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from core.models import Role, User
from procurement.models import Evaluation, Membership, Rfp
from tco.words import either, say, spelled

Anyone = User | AnonymousUser
EDITORS = (Role.PROCUREMENT,)
EVALUATORS = (Role.PROCUREMENT, Role.FINANCE)


def actor_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied(say("Sign in first."))
    return request.user


def memberships(**chosen: object) -> QuerySet[Any]:
    """Each with its `acting_role`. Only procurement's is lent, and that lapses if the account's changes."""
    holds = Q(role=F("user__role")) | Q(role=Role.PROCUREMENT, given_to=F("user__role"))
    acting_role = Case(When(holds, then="role"), default=Value(Role.VIEWER.value))
    return Membership.objects.annotate(acting_role=acting_role).filter(**chosen).select_related("user")


def rfps_of(user: Anyone) -> QuerySet[Rfp]:
    """Each with the user's `role` in it."""
    own = memberships(rfp=OuterRef("pk"), user=user.pk or 0).values("acting_role")
    return Rfp.objects.filter(memberships__user=user.pk or 0).annotate(role=Subquery(own))


def rfps_as(user: Anyone, *roles: str) -> QuerySet[Rfp]:
    return rfps_of(user).filter(**{"role__in": roles})


def scopes_of(user: User) -> QuerySet[Membership, str]:
    """The `scope` of each of the user's RFPs."""
    scope = Concat(Value("rfp:"), "rfp_id", output_field=CharField())
    return Membership.objects.filter(user=user).annotate(scope=scope).values_list("scope", flat=True)


def members_in(rfp: Rfp, *roles: str, but: User | None = None) -> list[User]:
    """Whom to notify. With no roles given, every member."""
    members = memberships(rfp=rfp, user__is_active=True)
    return [one.user for one in members if one.user != but and (not roles or one.acting_role in roles)]


def rfp_for(user: Anyone, pk: int, *roles: str) -> Rfp:
    """With `roles`, a member in another role is refused."""
    rfp = get_object_or_404(rfps_of(user), pk=pk)
    if roles:
        require(user, rfp, *roles)
    return rfp


def evaluation_for(user: Anyone, pk: int) -> Evaluation:
    visible = Evaluation.objects.filter(rfp__memberships__user=user.pk or 0)
    return get_object_or_404(visible.select_related("rfp", "job", "requested_by").defer("case_json"), pk=pk)


def role_in(user: Anyone, rfp: Rfp) -> Role:
    return Role(get_object_or_404(memberships(rfp=rfp, user=user.pk or 0)).acting_role)


def require(user: Anyone, rfp: Rfp, *roles: str) -> Role:
    """The user's role, if it is one of `roles`. With none given, any member will do."""
    role = role_in(user, rfp)
    if roles and role not in roles:
        allowed, own = either(map(spelled, roles)), spelled(role)
        raise PermissionDenied(say("Only {0} can do this. Your role in this RFP is {1}.", allowed, own))
    return role


def may_create_rfps(user: User) -> bool:
    return user.role == Role.PROCUREMENT or user.is_superuser


def require_creator(user: User) -> None:
    if not may_create_rfps(user):
        raise PermissionDenied(say("Only procurement can create an RFP."))
