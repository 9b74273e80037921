"""Changes to accounts. The operator's commands call these directly, and administrators through `accounts`."""

from django.core.exceptions import ValidationError
from django.db import transaction

from core import audit
from core.accounts import codes, links, lockout, tokens, two_step
from core.languages import ENGLISH, current
from core.models import User
from tco.problems import BadInput, Problem
from tco.words import joined, say

_SCOPE = "users"


@transaction.atomic
def add(
    username: str,
    role: str,
    *,
    email: str = "",
    full_name: str = "",
    is_administrator: bool = False,
    is_demo: bool = False,
) -> tuple[User, str]:
    """The new user and their generated password."""
    user = User(username=username, role=role, email=email, first_name=full_name)
    user.is_administrator, user.is_demo = is_administrator, is_demo
    password = codes.readable()
    user.set_password(password)
    _save(user)
    powers = {"role": role, "is_administrator": is_administrator}
    audit.record(None, "user.added", _SCOPE, username, after=powers)
    return user, password


@transaction.atomic
def invite(username: str, role: str, *, email: str, full_name: str = "", actor: User | None = None) -> User:
    if not email:
        raise BadInput("email", say("An invitation needs an email address."))
    user = User(username=username, role=role, email=email, first_name=full_name)
    if (
        actor and current() != ENGLISH
    ):  # The invitation is likelier to be understood in its sender's language.
        user.language = current()
    user.set_unusable_password()
    _save(user)
    links.send_invitation(user)
    audit.record(actor, "user.invited", _SCOPE, user.username, after={"role": role, "email": email})
    return user


@transaction.atomic
def reset_password(username: str, *, remove_two_step: bool = False) -> str:
    user, password = _find(username), codes.readable()
    if remove_two_step:
        two_step.turn_off(user, actor=None)
    replace_password(user, password, actor=None)
    return password


@transaction.atomic
def replace_password(user: User, password: str, *, actor: User | None) -> None:
    """For a password that was lost, perhaps to someone else: sessions and tokens end with it."""
    user.set_password(password)
    user.save(update_fields=["password"])
    tokens.revoke(tokens.of(user), actor=actor)
    # Or whoever can read the inbox could earn fresh guesses at the code.
    if actor is None or not two_step.is_on(user):
        lockout.unlock(user)
    audit.record(actor, "user.password_reset", _SCOPE, user.username)


@transaction.atomic
def change(
    username: str, *, full_name: str | None = None, actor: User | None = None, **fields: object
) -> User:
    """`fields` are `role`, `email`, `is_active` and `is_administrator`. None leaves one as it is."""
    user, wanted = _find(username), fields | {"first_name": full_name}
    after = {name: value for name, value in wanted.items() if value not in (None, getattr(user, name))}
    if not after:
        return user
    before = {name: getattr(user, name) for name in after}
    for name, value in after.items():
        setattr(user, name, value)
    _save(user, check_email="email" in after)
    if fields.get("is_active") is False:
        # For good, so that activating the account again brings back no stolen session or token.
        user.end_sessions()
        tokens.revoke(tokens.of(user), actor=actor)
    elif "email" in after and user.is_invited:
        links.send_invitation(user)
    audit.record(actor, "user.changed", _SCOPE, username, before, after)
    return user


def _find(username: str) -> User:
    user = User.objects.select_for_update().filter(username=username).first()
    if user is None:
        raise BadInput("username", f"nobody is called {username!r}. `quotient user list` shows who is.")
    return user


def _save(user: User, *, check_email: bool = True) -> None:
    try:
        user.full_clean(exclude=["password"])
    except ValidationError as error:
        messages = error.message_dict.items()
        raise BadInput.of(Problem(field, joined(causes, " ")) for field, causes in messages) from None
    if user._state.adding:
        for name in User.objects.values_list("username", flat=True):
            if name.casefold() == user.username.casefold():
                raise BadInput("username", say("There is already an account called {0}.", name))
    if check_email and user.email and User.objects.filter(email__iexact=user.email).exclude(pk=user.pk):
        raise BadInput("email", say("Another account has this address."))
    user.save()
