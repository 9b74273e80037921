"""How the API knows its caller, and how often it may be called."""

from typing import TYPE_CHECKING, Any, cast

from django.http import HttpRequest
from rest_framework import authentication, exceptions
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from core.accounts import limits, lockout, tokens, two_step
from core.models import User
from core.models.accounts import ApiToken
from tco.words import say

if TYPE_CHECKING:  # DRF imports this module while it defines APIView
    from rest_framework.views import APIView


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        found = super().authenticate(request)
        if found and found[1].read_only and request.method not in ("GET", "HEAD", "OPTIONS"):
            raise exceptions.PermissionDenied(say("This token can only read."))
        takes_usage = getattr((request.parser_context or {}).get("view"), "takes_usage", False)
        if found and found[1].usage_only and not (takes_usage and request.method == "POST"):
            raise exceptions.PermissionDenied(say("This token can only send usage."))
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = tokens.use(key)
        if token is None:
            raise exceptions.AuthenticationFailed(say("This token is unknown, expired or revoked."))
        return token.user, token


class PasswordAuthentication(authentication.BasicAuthentication):
    def authenticate_credentials(self, userid: str, password: str, request: Any = None) -> tuple[User, None]:
        user = lockout.check_password(cast(HttpRequest, request), userid, password)
        if user is None or two_step.is_on(user):
            raise exceptions.AuthenticationFailed(
                say(
                    "The username or password is wrong, or this account has two-step sign-in and needs a "
                    "token."
                )
            )
        return user, None


class Throttle(BaseThrottle):
    """By user. A vendor's link has no user, and counts with the pages that need no sign-in."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        if request.user.is_authenticated:
            limits.spend("api", str(request.user.pk))
        else:
            limits.spend("open_pages", limits.address(request))
        return True
