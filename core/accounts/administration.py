"""What an administrator may do to accounts. It gives no access to any RFP."""

from collections.abc import Callable
from typing import Annotated, Literal

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from pydantic import AfterValidator, Field

from core import audit
from core.accounts import links, lockout, sso, two_step, users
from core.forms.kinds import Email, Printable
from core.models import User
from core.models.accounts import Authenticator, Identity
from core.notifications import notify
from tco.problems import BadInput
from tco.records import About, Entered
from tco.words import say

Name = Annotated[Printable, Field(max_length=150)]
Address = Annotated[Email, Field(min_length=1)]
RoleName = Literal["procurement", "finance", "legal", "viewer"]


class Invitation(Entered):
    username: Annotated[Name, AfterValidator(User.normalize_username), About("Username")]
    name: Annotated[Name, About("Full name")] = ""
    email: Annotated[Address, About("Email address")]
    role: Annotated[RoleName, About("Role")]


class AccountChange(Entered):
    name: Annotated[Name | None, About("Full name")] = None
    email: Annotated[Address | None, About("Email address")] = None
    role: Annotated[RoleName | None, About("Role")] = None
    is_active: Annotated[bool | None, About("Active", hidden=True)] = None
    is_administrator: Annotated[bool | None, About("Can manage users")] = None


def people(actor: User) -> QuerySet[User]:
    _require(actor)
    return User.objects.order_by("-is_active", "username").annotate(
        has_two_step=Exists(Authenticator.objects.filter(user=OuterRef("pk"))),
        has_sso=Exists(Identity.objects.filter(user=OuterRef("pk"))),
    )


def invite(actor: User, asked: Invitation) -> User:
    _require(actor)
    return users.invite(asked.username, asked.role, email=asked.email, full_name=asked.name, actor=actor)


def change(actor: User, user: User, asked: AccountChange) -> User:
    _require(actor)
    loses_access = False in (asked.is_active, asked.is_administrator)
    if user == actor and (loses_access or asked.role not in (None, user.role)):
        raise BadInput("", say("Another administrator must change your role or take away your access."))
    # Whoever sets the address can reset the password, and so read that person's bids.
    if asked.email not in (None, user.email) and not user.is_invited:
        raise BadInput("email", say("Once an account is in use, only the operator can change its address."))
    return users.change(
        user.username, full_name=asked.name, actor=actor, **asked.model_dump(exclude={"name"})
    )


@transaction.atomic
def act(actor: User, user: User, action: str) -> None:
    _require(actor)
    if action not in ACTIONS:
        raise BadInput("action", say("There is no such action."))
    ACTIONS[action](actor, user)


def _invite_again(actor: User, user: User) -> None:
    if not (user.is_invited and user.is_active and user.email):
        raise BadInput("", say("This account has no open invitation."))
    user.end_sessions()
    links.send_invitation(user)
    audit.record(actor, "user.invited", "users", user.username)


def _unlock(actor: User, user: User) -> None:
    lockout.unlock(user)
    audit.record(actor, "user.unlocked", "users", user.username)


def _remove_two_step(actor: User, user: User) -> None:
    if user == actor:
        raise BadInput("", say("Turn off your own two-step sign-in from your account page."))
    two_step.turn_off(user, actor=actor)
    notify([user], say("An administrator turned off your two-step sign-in"), path="/accounts/")


ACTIONS: dict[str, Callable[[User, User], None]] = {
    "invite_again": _invite_again,
    "unlock": _unlock,
    "remove_two_step": _remove_two_step,
    "disconnect_sso": lambda actor, user: sso.disconnect(user, actor=actor),
}


def _require(actor: User) -> None:
    if not (actor.is_active and actor.is_administrator):
        raise PermissionDenied(say("Only an administrator can manage users."))
