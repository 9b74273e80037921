"""Rate limits, counted in the database so that every web process shares them."""

import ipaddress
import math
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import Throttled

from core.accounts.codes import digest
from core.models.accounts import Counter
from tco.words import say

_HALF = 32
"""Of a key, whose halves say whose attempts it counts and where they come from."""
# One statement, so that simultaneous requests can't lose a count. PostgreSQL and SQLite both read it.
_COUNT = """
    INSERT INTO core_counter (key, count, ends_at_s) VALUES (%(key)s, 1, %(end)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN core_counter.ends_at_s > %(now)s THEN core_counter.count + 1 ELSE 1 END,
        ends_at_s = CASE WHEN core_counter.ends_at_s > %(now)s THEN core_counter.ends_at_s ELSE %(end)s END
    RETURNING count, ends_at_s
"""


class TooMany(Throttled):
    """The API answers it as any throttle's refusal."""

    def __init__(self, wait_s: int) -> None:
        super().__init__(wait_s)
        self.wait_s = wait_s


def spend(limit: str, who: str, source: str = "") -> int:
    """Counts one attempt against `settings.RATE_LIMITS[limit]`, and returns how many are left.

    Call it outside a transaction that a refusal would roll back.
    """
    allowed, window_s = settings.RATE_LIMITS[limit]
    now = int(time.time())
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, {"key": _key(limit, who, source), "now": now, "end": now + window_s})
        count, ends_at_s = cursor.fetchone()
    if count > allowed:
        raise TooMany(ends_at_s - now)
    return int(allowed - count)


def spent(limit: str) -> set[str]:
    """The groups in which a counter has reached this limit's number."""
    now = int(time.time())
    full = Counter.objects.filter(count__gte=settings.RATE_LIMITS[limit][0], ends_at_s__gt=now)
    return {key[:_HALF] for key in full.values_list("key", flat=True)}


def check(limit: str, who: str, source: str = "") -> None:
    """Refuses once nothing is left, without counting."""
    now = int(time.time())
    counter = Counter.objects.filter(key=_key(limit, who, source), ends_at_s__gt=now).first()
    if counter and counter.count >= settings.RATE_LIMITS[limit][0]:
        raise TooMany(counter.ends_at_s - now)


def clear(limit: str, who: str, source: str | None = None) -> None:
    """With no source, the counts from all of them."""
    start = group(limit, who) if source is None else _key(limit, who, source)
    Counter.objects.filter(key__startswith=start).delete()


def group(limit: str, who: str) -> str:
    """Hashed, since people type passwords into the box for their name."""
    return digest(f"{limit}:{who}")[:_HALF]


def _key(limit: str, who: str, source: str) -> str:
    return group(limit, who) + digest(source)[:_HALF]


def address(request: HttpRequest) -> str:
    """Only what our own proxies added to X-Forwarded-For is believed: a client can write the rest."""
    forwarded = [part.strip() for part in request.headers.get("X-Forwarded-For", "").split(",")]
    trusted = 0 < settings.PROXIES <= len(forwarded) and forwarded[-settings.PROXIES]
    text = trusted or str(request.META.get("REMOTE_ADDR", ""))
    if text.count(":") == 1 or text.startswith("["):  # some proxies add the client's port
        text = text.rpartition("]" if text.startswith("[") else ":")[0].lstrip("[")
    try:
        found = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    # One subscriber holds a whole /64.
    return str(found.ipv4_mapped or ipaddress.IPv6Network((int(found), 64), strict=False))


class LimitMiddleware(MiddlewareMixin):
    """Limits every page that needs no sign-in, so that none is forgotten. The API limits itself."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        is_open = not getattr(view, "login_required", True)
        if is_open and not request.path.startswith(settings.UNLIMITED_PATHS):
            try:
                spend("open_pages", address(request))
            except TooMany as error:
                return self.process_exception(request, error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooMany):
            return None
        why = say("Too many attempts. Minutes until you can try again: {0}.", math.ceil(error.wait_s / 60))
        response = render(request, "429.html", {"why": why}, status=429)
        response["Retry-After"] = str(error.wait_s)
        return response
