"""A user's own account: two-step sign-in, single sign-on and API tokens."""

import time
from typing import cast

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from core.accounts import forms, sso, tokens, two_step
from core.models import User
from core.models.accounts import RecoveryCode
from core.tables import Column, Table
from tco.words import say

CONNECT_WAIT_S = 600
_TOKEN_COLUMNS = (
    Column(say("For"), "name"),
    Column(
        say("Access"),
        lambda token: (
            say("Only send usage")
            if token.usage_only
            else say("Read only")
            if token.read_only
            else say("Read and change")
        ),
    ),
    Column(say("Expires"), "expires_at"),
    Column(say("Last used"), "last_used_at"),
)


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    table = Table(request, say("API tokens"), tokens.of(user), _TOKEN_COLUMNS)
    context = {
        "tokens": table,
        "two_step": two_step.is_on(user),
        "codes_left": RecoveryCode.objects.filter(authenticator__user=user).count(),
        "sso": bool(settings.OIDC_ISSUER),
        "connected": sso.is_connected(user),
    }
    return table.download() or render(request, "accounts/account.html", context)


@never_cache
def two_step_on(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if two_step.is_on(user):
        return redirect("account")
    key = request.session.setdefault("two_step_key", two_step.new_key())
    form = forms.TwoStepForm(request, user)
    if form.is_valid():
        with forms.problems_on(form):
            codes = two_step.turn_on(user, key, form.cleaned_data["first_code"])
            del request.session["two_step_key"]
            update_session_auth_hash(request, user)
            return render(request, "accounts/recovery_codes.html", {"codes": codes})
    address, typed = two_step.for_the_app(user, key)
    picture = segno.make(address).svg_data_uri(scale=4, light="white")
    return render(request, "accounts/two_step.html", {"form": form, "picture": picture, "key": typed})


@never_cache
def two_step_change(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if not two_step.is_on(user):
        return redirect("account")
    form = forms.ProofForm(request, user)
    if not form.is_valid():
        return render(request, "accounts/two_step_change.html", {"form": form})
    if "off" not in request.POST:
        return render(request, "accounts/recovery_codes.html", {"codes": two_step.new_recovery_codes(user)})
    two_step.turn_off(user, actor=user)
    messages.success(request, say("Two-step sign-in is off."))
    return redirect("account")


@never_cache
def sso_connect(request: HttpRequest) -> HttpResponse:
    """Ends in a link, as the content security policy lets no form lead to another site."""
    if not settings.OIDC_ISSUER:
        raise Http404
    form = forms.ProofForm(request, cast(User, request.user))
    if form.is_valid():
        request.session["may_connect_until"] = time.time() + CONNECT_WAIT_S
    return render(request, "accounts/sso_connect.html", {"form": form})


@never_cache
def token_new(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form, secret = forms.TokenForm(request, user), ""
    if form.is_valid():
        given = form.cleaned_data
        secret = tokens.make(
            user,
            given["name"],
            given["days"],
            read_only=given["access"] == "read",
            usage_only=given["access"] == "usage",
        )
    return render(
        request, "accounts/token.html", {"form": form, "secret": secret, "url": settings.PUBLIC_URL}
    )


@require_POST
def token_revoke(request: HttpRequest, pk: int) -> HttpResponse:
    user = cast(User, request.user)
    if not tokens.revoke(tokens.of(user).filter(pk=pk), actor=user):
        raise Http404
    messages.success(request, say("The token is revoked."))
    return redirect("account")
