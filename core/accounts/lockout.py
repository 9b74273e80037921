"""Every password and code is checked here, so that pages and the API share one count of failures.

Wrong passwords lock a name only for where they come from, so that nobody can keep a colleague out. Guesses
from many addresses lock it for all but the browsers in which its owner has signed in.
"""

import secrets
from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth import authenticate
from django.http import HttpRequest, HttpResponse

from core import audit
from core.accounts import limits, two_step
from core.models import User

LIMIT, _STRANGERS, _ADDRESS = "failures_per_account", "failures_from_strangers", "failures_per_address"
_CODES = "codes"
"""Counted for the whole account, since whoever is asked for a code already has the password."""
_COOKIE, _COOKIE_S = "quotient_browser", 365 * 24 * 3600


def check_password(request: HttpRequest, username: str, password: str) -> User | None:
    """Raises `TooMany` while locked. A name that nobody has locks too, so the answer reveals nothing."""
    counts = _password_counts(request, username)
    _refuse_if_locked(request, username, counts)
    user = None if "\0" in username else authenticate(request, username=_spelt(username), password=password)
    if not isinstance(user, User) or (user.is_demo and settings.PRODUCTION):
        _failed(request, username, counts)
        return None
    # Again, since guesses sent together may have used up the attempts while this one was being hashed.
    _refuse_if_locked(request, username, counts)
    return user


def check_code(request: HttpRequest, user: User, code: str) -> bool:
    _refuse_if_locked(request, user.username, {LIMIT: _CODES})
    if two_step.use_code(user, code):
        return True
    _failed(request, user.username, {LIMIT: _CODES})
    return False


def signed_in(request: HttpRequest, user: User) -> None:
    """Whoever else is guessing gains no fresh attempts by it."""
    for source in (_CODES, _password_counts(request, user.username)[LIMIT]):
        limits.clear(LIMIT, user.username.casefold(), source)


def remembered(response: HttpResponse, user: User) -> HttpResponse:
    """Marks the browser as one of the owner's."""
    flags = {"secure": settings.SESSION_COOKIE_SECURE, "httponly": True, "samesite": "Lax"}
    response.set_signed_cookie(
        _COOKIE, secrets.token_hex(16), _salt(user.username), max_age=_COOKIE_S, **flags
    )
    return response


def unlock(user: User) -> None:
    for limit in (LIMIT, _STRANGERS):
        limits.clear(limit, user.username.casefold())


def locked(people: Iterable[User]) -> set[User]:
    """Those who are locked from somewhere."""
    full = {limit: limits.spent(limit) for limit in (LIMIT, _STRANGERS)}
    return {
        user
        for user in people
        if any(limits.group(limit, user.username.casefold()) in groups for limit, groups in full.items())
    }


def _spelt(username: str) -> str:
    """As its account spells it. Two accounts from an earlier release may differ only in case."""
    alike = list(User.objects.filter(username__iexact=username).values_list("username", flat=True))
    return alike[0] if len(alike) == 1 else username


def _salt(username: str) -> str:
    return f"{_COOKIE}:{username.casefold()}"


def _password_counts(request: HttpRequest, username: str) -> dict[str, str]:
    """By limit, the source that it counts under."""
    salt = _salt(username).encode(errors="replace").decode()
    if browser := request.get_signed_cookie(_COOKIE, "", salt, _COOKIE_S):
        return {LIMIT: browser}
    return {LIMIT: limits.address(request), _STRANGERS: ""}


def _refuse_if_locked(request: HttpRequest, username: str, counts: dict[str, str]) -> None:
    if _STRANGERS in counts:
        limits.check(_ADDRESS, limits.address(request))
    for limit, source in counts.items():
        limits.check(limit, username.casefold(), source)


def _failed(request: HttpRequest, username: str, counts: dict[str, str]) -> None:
    left = [limits.spend(limit, username.casefold(), source) for limit, source in counts.items()]
    if not all(left) and "\0" not in username and User.objects.filter(username=_spelt(username)).exists():
        audit.record(
            None, "user.locked", "users", _spelt(username), after={"address": limits.address(request)}
        )
    if _STRANGERS in counts:
        limits.spend(_ADDRESS, limits.address(request))
