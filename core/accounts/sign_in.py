"""The pages on the way in. Every way ends in `_admit`, so none can skip the second step."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from core import audit, mail
from core.accounts import forms, limits, links, lockout, sso, two_step, unsent, users
from core.models import Role, User
from tco.words import cause_of, say

CODE_WAIT_S = 600
View = Callable[[HttpRequest], HttpResponse]


class SignIn(auth.LoginView):
    form_class = forms.SignInForm

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        return super().get_context_data(**given, sso=bool(settings.OIDC_ISSUER))

    def form_valid(self, form: Any) -> HttpResponse:
        return _admit(self.request, form.get_user(), self.get_redirect_url())


def _admit(request: HttpRequest, user: User, wanted: str, *, gave_code: bool = False) -> HttpResponse:
    if not gave_code and two_step.is_on(user):
        waiting = {key: request.session[key] for key in (unsent.SESSION_KEY,) if key in request.session}
        request.session.flush()
        request.session.update(waiting)
        request.session["half_way"] = {
            "user": user.pk,
            "hash": user.get_session_auth_hash(),
            "until": time.time() + CODE_WAIT_S,
            "next": wanted,
        }
        return redirect("login_code")
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    # Only now: if the password alone cleared the count, codes could be guessed without end.
    lockout.signed_in(request, user)
    audit.record(user, "user.signed_in", "users", user.username, after={"address": limits.address(request)})
    if wanted != "/" and url_has_allowed_host_and_scheme(wanted, request.get_host(), request.is_secure()):
        return lockout.remembered(HttpResponseRedirect(wanted), user)
    return lockout.remembered(redirect("procurement:legal" if user.role == Role.LEGAL else "/"), user)


@login_not_required
@never_cache
def code(request: HttpRequest) -> HttpResponse:
    state = request.session.get("half_way", {})
    user = User.objects.filter(pk=state.get("user"), is_active=True, authenticator__isnull=False).first()
    if user is None or state["until"] < time.time() or state["hash"] != user.get_session_auth_hash():
        return redirect("login")
    form = forms.CodeForm(request, user)
    if form.is_valid():
        del request.session["half_way"]
        return _admit(request, user, state["next"], gave_code=True)
    return render(request, "registration/code.html", {"form": form})


def _single_sign_on(step: View) -> View:
    @login_not_required
    @never_cache
    @require_GET
    @wraps(step)
    def view(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC_ISSUER:
            raise Http404
        try:
            return step(request)
        except sso.Refused as refusal:
            messages.error(request, cause_of(refusal))
            return redirect("account" if request.user.is_authenticated else "login")

    return view


@_single_sign_on
def sso_start(request: HttpRequest) -> HttpResponse:
    request.session["sso_next"] = request.GET.get("next", "")
    return sso.to_provider(request)


@_single_sign_on
def sso_callback(request: HttpRequest) -> HttpResponse:
    claims = sso.claims_from(request)
    if request.session.pop("may_connect_until", 0) > time.time() and request.user.is_authenticated:
        sso.connect(request.user, claims)
        messages.success(request, say("Single sign-on is connected."))
        return redirect("account")
    return _admit(request, sso.user_for(claims), request.session.pop("sso_next", ""))


@login_not_required
def forgot(request: HttpRequest) -> HttpResponse:
    form = forms.ResetForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and mail.is_configured():
        links.request_reset(form.cleaned_data["email"], limits.address(request))
        messages.success(
            request, say("If an account has that address, a link will be sent to it. It works for an hour.")
        )
        return redirect("login")
    return render(request, "registration/password_reset_form.html", {"form": form})


class SetPassword(auth.PasswordResetConfirmView):
    """Takes an invitation or a reset. It signs nobody in, since an inbox must not replace the second step."""

    token_generator = links.generator

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        return super().get_context_data(**given, person=self.user, sso=bool(settings.OIDC_ISSUER))

    def form_valid(self, form: Any) -> HttpResponse:
        users.replace_password(form.user, form.cleaned_data["new_password1"], actor=form.user)
        messages.success(self.request, say("Your password is set. Sign in with it."))
        return lockout.remembered(redirect("login"), form.user)


class ChangePassword(auth.PasswordChangeView):
    form_class = forms.PasswordChangeForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        audit.record(form.user, "user.password_changed", "users", form.user.username)
        return super().form_valid(form)
