"""Single sign-on by OpenID Connect: Authlib speaks the protocol, and this decides whose account it opens."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from core import audit
from core.models import User
from core.models.accounts import Identity
from tco.words import say

log = logging.getLogger(__name__)


class Refused(Exception):
    pass


def to_provider(request: HttpRequest) -> HttpResponse:
    with _provider() as provider:
        callback = f"{settings.PUBLIC_URL}{reverse('sso_callback')}"
        response: HttpResponse = provider.authorize_redirect(request, callback)
    return response


def claims_from(request: HttpRequest) -> dict[str, Any]:
    """Checks the state, then the ID token's signature, issuer, audience, expiry and nonce."""
    expected = {
        "iss": {"essential": True, "values": [settings.OIDC_ISSUER]},
        "aud": {"essential": True, "values": [settings.OIDC_CLIENT_ID]},
    }
    with _provider() as provider:
        token = provider.authorize_access_token(request, claims_options=expected)
        if "id_token" not in token:
            raise ValueError("no ID token was sent")
        claims = dict(token["userinfo"])
        # Some providers, Okta among them, say only at their userinfo address that an email is verified.
        lacking = not claims.keys() >= {"email", "email_verified"}
        if lacking and provider.server_metadata.get("userinfo_endpoint"):
            more = provider.userinfo(token=token)
            if more["sub"] == claims["sub"]:
                claims |= {name: more.get(name) for name in ("email", "email_verified")}
    return claims


@transaction.atomic
def user_for(claims: Mapping[str, Any]) -> User:
    """No account is ever made here. An identity that is new must prove the email of exactly one."""
    known = Identity.objects.filter(issuer=settings.OIDC_ISSUER, subject=claims["sub"]).first()
    if known:
        if not known.user.is_active:
            raise Refused(say("This account is deactivated. Ask an administrator."))
        return known.user
    email = claims.get("email")
    if claims.get("email_verified") is not True or not isinstance(email, str):
        raise Refused(
            say(
                "Your provider has not verified your email address. Sign in with your password, then "
                "connect single sign-on from your account page."
            )
        )
    # Outside ASCII, a database may fold two different addresses into one.
    lookup = {"email__iexact" if email.isascii() else "email": email}
    matches = list(User.objects.filter(is_active=True, **lookup).exclude(email=""))
    if len(matches) != 1:
        raise Refused(
            say("No single account has your email address. Ask an administrator for an invitation.")
        )
    connect(matches[0], claims)
    return matches[0]


def connect(user: User, claims: Mapping[str, Any]) -> None:
    identity = {"issuer": settings.OIDC_ISSUER, "subject": claims["sub"]}
    try:
        with transaction.atomic():
            Identity.objects.create(user=user, **identity)
            audit.record(user, "user.sso_connected", "users", user.username, after=identity)
    except IntegrityError:
        raise Refused(
            say("That account or that identity is already connected. Ask an administrator.")
        ) from None


def is_connected(user: User) -> bool:
    return user.identities.filter(issuer=settings.OIDC_ISSUER).exists()


@transaction.atomic
def disconnect(user: User, *, actor: User | None) -> None:
    if user.identities.all().delete()[0]:
        audit.record(actor, "user.sso_disconnected", "users", user.username)


@contextmanager
def _provider() -> Iterator[Any]:
    # Imported late: most deployments, and every command, start without them.
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.django_client import OAuth
    from joserfc.errors import JoseError

    try:
        yield OAuth().register(
            "sso",
            client_id=settings.OIDC_CLIENT_ID,
            client_secret=settings.OIDC_CLIENT_SECRET,
            server_metadata_url=f"{settings.OIDC_ISSUER.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={"scope": "openid email", "code_challenge_method": "S256", "default_timeout": 10},
        )
    except (AuthlibBaseError, JoseError, OSError, ValueError, KeyError, RuntimeError) as error:
        log.warning("Single sign-on failed: %r", error)
        raise Refused(say("Single sign-on did not work. Try again, or ask an administrator.")) from None
