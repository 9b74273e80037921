"""What an administrator may do to accounts. It gives no access to any RFP."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from core import audit
from core.accounts import links, lockout, sso, two_step, users
from core.models import Role, User
from core.models.accounts import Authenticator, Identity
from core.notifications import notify
from tco.problems import BadInput


def people(actor: User) -> QuerySet[User]:
    _require(actor)
    return User.objects.order_by("-is_active", "username").annotate(
        has_two_step=Exists(Authenticator.objects.filter(user=OuterRef("pk"))),
        has_sso=Exists(Identity.objects.filter(user=OuterRef("pk"))),
    )


def invite(actor: User, username: str, email: str, role: str, name: str = "") -> User:
    _require(actor)
    return users.invite(username, role, email=email, full_name=name, actor=actor)


def change(
    actor: User,
    user: User,
    *,
    role: str | None = None,
    name: str | None = None,
    email: str | None = None,
    is_active: bool | None = None,
    is_administrator: bool | None = None,
) -> User:
    _require(actor)
    if user == actor and (False in (is_active, is_administrator) or role not in (None, user.role)):
        raise BadInput("", "Another administrator must change your role or take away your access.")
    # Whoever sets the address can reset the password, and so read that person's bids.
    if email not in (None, user.email) and not user.is_invited:
        raise BadInput("email", "Once an account is in use, only the operator can change its address.")
    return users.change(
        user.username,
        role=Role(role) if role else None,
        full_name=name,
        email=email,
        is_active=is_active,
        is_administrator=is_administrator,
        actor=actor,
    )


@transaction.atomic
def act(actor: User, user: User, action: str) -> None:
    _require(actor)
    if action not in ACTIONS:
        raise BadInput("action", "There is no such action.")
    ACTIONS[action](actor, user)


def _invite_again(actor: User, user: User) -> None:
    if not (user.is_invited and user.is_active and user.email):
        raise BadInput("", "This account has no open invitation.")
    user.end_sessions()
    links.send_invitation(user)
    audit.record(actor, "user.invited", "users", user.username)


def _unlock(actor: User, user: User) -> None:
    lockout.unlock(user)
    audit.record(actor, "user.unlocked", "users", user.username)


def _remove_two_step(actor: User, user: User) -> None:
    if user == actor:
        raise BadInput("", "Turn off your own two-step sign-in from your account page.")
    two_step.turn_off(user, actor=actor)
    notify([user], "An administrator turned off your two-step sign-in", path="/accounts/")


ACTIONS: dict[str, Callable[[User, User], None]] = {
    "invite_again": _invite_again,
    "unlock": _unlock,
    "remove_two_step": _remove_two_step,
    "disconnect_sso": lambda actor, user: sso.disconnect(user, actor=actor),
}


def _require(actor: User) -> None:
    if not (actor.is_active and actor.is_administrator):
        raise PermissionDenied("Only an administrator can manage users.")
