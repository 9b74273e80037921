"""API tokens. Only a digest is kept, so a token is shown once."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import audit
from core.accounts.codes import digest
from core.models import User
from core.models.accounts import ApiToken
from tco.problems import BadInput
from tco.words import say

MAX_DAYS = 365
PREFIX = "qt_"  # so that a scanner for leaked secrets can know one


@transaction.atomic
def make(user: User, name: str, days: int, *, read_only: bool = False, usage_only: bool = False) -> str:
    if not 1 <= days <= MAX_DAYS:
        raise BadInput("days", say("A token lasts from 1 to {0} days.", MAX_DAYS))
    secret = PREFIX + secrets.token_urlsafe(32)
    terms = {"name": name, "read_only": read_only, "expires_at": timezone.now() + timedelta(days=days)}
    terms |= {"usage_only": True} if usage_only else {}
    ApiToken.objects.create(user=user, sha256=digest(secret), **terms)
    audit.record(user, "token.made", "users", user.username, after=terms)
    return secret


def of(user: User) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(user=user, revoked_at=None)


@transaction.atomic
def revoke(tokens: QuerySet[ApiToken], *, actor: User | None) -> int:
    found = list(tokens.select_related("user"))
    for token in found:
        audit.record(actor, "token.revoked", "users", token.user.username, before={"name": token.name})
    return tokens.update(revoked_at=timezone.now())


def use(secret: str) -> ApiToken | None:
    now = timezone.now()
    live = ApiToken.objects.filter(revoked_at=None, expires_at__gt=now, user__is_active=True)
    token = live.select_related("user").filter(sha256=digest(secret)).first()
    if token:
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token
