"""Who takes part in an RFP, and in which role."""

from core import audit
from core.models import Role, User
from core.notifications import notify
from procurement.models import Membership, Rfp
from procurement.models.rfps import RESERVED_ROLES
from procurement.records import access
from procurement.records.editing import as_editor
from tco.problems import BadInput
from tco.words import joined, say, spelled


def find_user(username: str) -> User:
    user = User.objects.filter(username=username, is_active=True).first() if username.isprintable() else None
    if user is None:
        raise BadInput("user", say("Choose a person who has an account."))
    return user


def set_member(actor: User, rfp: Rfp, user: User, role: str | None = None) -> Membership:
    """Add a member or change their role. With no role given they take their account's."""
    role = role or user.role
    with as_editor(actor, rfp):
        if role not in Role.values:
            raise BadInput("role", say("Must be one of: {0}.", joined(Role.values)))
        if role in RESERVED_ROLES and user.role != role:
            wanted, own = spelled(role), spelled(user.role)
            why = say("Only a {0} account can take the {1} role. {2} is {3}.", wanted, wanted, user, own)
            raise BadInput("role", why)
        if rfp.seats.filter(user=user, active=True, price_blind=True).exists():
            raise BadInput(
                "user", say("{0} scores without seeing prices. Remove them as an evaluator first.", user)
            )
        before = next((each.acting_role for each in access.memberships(rfp=rfp, user=user)), None)
        given = {"role": role, "given_to": user.role}
        membership, _ = Membership.objects.update_or_create(rfp=rfp, user=user, defaults=given)
        _check_someone_leads(rfp)
        if before != role:
            audit.record(actor, "member.set", rfp.scope, user, before, role)
    return membership


def remove_member(actor: User, rfp: Rfp, user: User) -> None:
    with as_editor(actor, rfp):
        if membership := rfp.memberships.filter(user=user).first():
            membership.delete()
            _check_someone_leads(rfp)
            audit.record(actor, "member.removed", rfp.scope, user, before=membership.role)


def tell(rfp: Rfp, subject: str, path: str, *roles: str, body: str = "", but: User | None = None) -> None:
    """The members in `roles`, or with none given all of them. `path` is the page to look at."""
    notify(access.members_in(rfp, *roles, but=but), subject, body, path=path, scope=rfp.scope)


def _check_someone_leads(rfp: Rfp) -> None:
    if not access.members_in(rfp, Role.PROCUREMENT):
        raise BadInput("role", say("An RFP needs someone from procurement. Add another first."))
