from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from core import audit
from core.models import Role, User
from procurement.models import Membership, Rfp
from procurement.records import access, members
from tco.problems import BadInput
from tco.words import say


def leaderless(actor: User | None) -> QuerySet[Rfp]:
    """`actor` is an administrator, or None for the operator's command."""
    if actor and not (actor.is_active and actor.is_administrator):
        raise PermissionDenied(say("Only an administrator can hand an RFP over."))
    leads = access.memberships(rfp=OuterRef("pk"), acting_role=Role.PROCUREMENT, user__is_active=True)
    return Rfp.objects.filter(~Exists(leads)).prefetch_related("memberships__user")


def former_leads(rfp: Rfp) -> list[str]:
    return [each.user.username for each in rfp.memberships.all() if each.role == Role.PROCUREMENT]


@transaction.atomic
def hand_over(actor: User | None, pk: int, username: str) -> Rfp:
    unled = leaderless(actor)
    rfp = Rfp.objects.select_for_update().filter(pk=pk).first()
    if rfp is None or not unled.filter(pk=pk).exists():
        raise BadInput(
            "rfp",
            say("No such RFP waits for a handover. One that has a lead is handed on from its Members page."),
        )
    accounts = User.objects.filter(is_active=True, role=Role.PROCUREMENT)
    user = accounts.filter(username=username).first() if username.isprintable() else None
    if user is None:
        raise BadInput("user", say("Choose an active procurement account."))
    # Managing users gives no sight of prices.
    if user == actor and not rfp.memberships.filter(user=user).exists():
        raise BadInput("user", say("Another administrator, or the operator, must hand an RFP to you."))
    if rfp.seats.filter(user=user, active=True, price_blind=True).exists():
        raise BadInput("user", say("{0} scores this RFP without seeing prices. Choose someone else.", user))
    given = {"role": Role.PROCUREMENT, "given_to": user.role}
    Membership.objects.update_or_create(rfp=rfp, user=user, defaults=given)
    audit.record(actor, "rfp.handed_over", rfp.scope, user, after=Role.PROCUREMENT)
    members.tell(rfp, say("{0} is handed over to {1}", rfp.title, user), rfp.get_absolute_url())
    return rfp
