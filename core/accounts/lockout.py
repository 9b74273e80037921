"""Every password and code is checked here, so that pages and the API share one count of failures."""

from django.conf import settings
from django.contrib.auth import authenticate
from django.http import HttpRequest

from core import audit
from core.accounts import limits, two_step
from core.models import User

LIMIT = "failures_per_account"


def check_password(request: HttpRequest, username: str, password: str) -> User | None:
    """Raises `TooMany` while locked. A name that nobody has locks too, so the answer reveals nothing."""
    _refuse_if_locked(request, username)
    user = None if "\0" in username else authenticate(request, username=username, password=password)
    if not isinstance(user, User) or (user.is_demo and settings.PRODUCTION):
        _failed(request, username)
        return None
    # Again, since guesses sent together may have used up the attempts while this one was being hashed.
    limits.check(LIMIT, username)
    return user


def check_code(request: HttpRequest, user: User, code: str) -> bool:
    _refuse_if_locked(request, user.username)
    if two_step.use_code(user, code):
        return True
    _failed(request, user.username)
    return False


def unlock(user: User) -> None:
    limits.clear(LIMIT, user.username)


def _refuse_if_locked(request: HttpRequest, username: str) -> None:
    limits.check("failures_per_address", limits.address(request))
    limits.check(LIMIT, username)


def _failed(request: HttpRequest, username: str) -> None:
    left = limits.spend(LIMIT, username)
    if not left and "\0" not in username and User.objects.filter(username=username).exists():
        audit.record(None, "user.locked", "users", username, after={"address": limits.address(request)})
    limits.spend("failures_per_address", limits.address(request))
