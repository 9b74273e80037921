"""Accounts, as the deployment's operator manages them from the command line."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction

from core import audit
from core.models import Role, User
from tco.problems import BadInput, Problem

# No 0, o, 1, l or i, which are misread from a terminal. Sixteen of these carry 79 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_SCOPE = "users"


@transaction.atomic
def add(username: str, role: str, *, email: str = "", full_name: str = "") -> tuple[User, str]:
    """The new user and their generated password."""
    user = User(username=username, role=role, email=email, first_name=full_name)
    password = _give_password(user)
    try:
        user.full_clean()
    except ValidationError as error:
        messages = error.message_dict.items()
        raise BadInput.of(Problem(field, " ".join(causes)) for field, causes in messages) from None
    user.save()
    audit.record(None, "user.added", _SCOPE, username, after={"role": role})
    return user, password


@transaction.atomic
def reset_password(username: str) -> str:
    """Also ends the user's sessions, which Django ties to the password."""
    user = _find(username)
    password = _give_password(user)
    user.save(update_fields=["password"])
    audit.record(None, "user.password_reset", _SCOPE, username)
    return password


@transaction.atomic
def change(username: str, *, role: Role | None = None, is_active: bool | None = None) -> User:
    user = _find(username)
    before = {"role": user.role, "is_active": user.is_active}
    user.role = role or user.role
    user.is_active = user.is_active if is_active is None else is_active
    after = {"role": user.role, "is_active": user.is_active}
    if after != before:
        user.save(update_fields=list(after))
        audit.record(None, "user.changed", _SCOPE, username, before, after)
    return user


def _find(username: str) -> User:
    user = User.objects.select_for_update().filter(username=username).first()
    if user is None:
        raise BadInput("username", f"nobody is called {username!r}. `quotient user list` shows who is.")
    return user


def _give_password(user: User) -> str:
    password = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(4))
    user.set_password(password)
    return password
