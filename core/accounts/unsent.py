"""Keeps a form that arrived after its sign-in had ended, until its sender is back."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views import csrf
from django.views.decorators.cache import never_cache

from core.accounts import limits
from core.languages import FORM_FIELD
from core.once import TOKEN_FIELD
from tco.words import say

SESSION_KEY = "unsent"
MOST_CHARACTERS = 2_000_000
_TYPIST_COOKIE, _YEAR_S = "typist", 365 * 24 * 3600
"""Outlives the session, so that the next person to sign in here is not shown the text."""


class SignInMiddleware(LoginRequiredMiddleware):
    def process_view(
        self,
        request: HttpRequest,
        view_func: Callable[..., HttpResponseBase],
        view_args: tuple[Any, ...],
        view_kwargs: dict[Any, Any],
    ) -> HttpResponseBase | None:
        refusal = super().process_view(request, view_func, view_args, view_kwargs)
        if request.method != "POST" or request.path.startswith("/api/"):
            return refusal
        if refusal:
            return _kept(request) or redirect_to_login("/")
        if request.session.get(SESSION_KEY, {}).get("path") == request.get_full_path():
            del request.session[SESSION_KEY]
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        may_hold_form = request.META.get("CSRF_COOKIE_NEEDS_UPDATE") and request.user.is_authenticated
        if may_hold_form and request.COOKIES.get(_TYPIST_COOKIE) != (typist := _typist(request)):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(_TYPIST_COOKIE, typist, _YEAR_S, secure=secure, httponly=True, samesite="Lax")
        return response


def _typist(request: HttpRequest) -> str:
    return salted_hmac("core.resending.unsent", str(request.user.pk), algorithm="sha256").hexdigest()


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    """Signing in again, in another tab, ends the token of every open form.

    Only a form from one of our own pages is kept. Another site's would be a click away from being sent.
    """
    ours = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    needs_sign_in = getattr(request.resolver_match and request.resolver_match.func, "login_required", True)
    return (ours and needs_sign_in and _kept(request)) or csrf.csrf_failure(request, reason)


def _kept(request: HttpRequest) -> HttpResponseRedirect | None:
    fields = [
        (name, value) for name, values in request.POST.lists() for value in values if name != TOKEN_FIELD
    ]
    too_long = sum(len(name) + len(value) for name, value in fields) > MOST_CHARACTERS
    if too_long or request.path.startswith(reverse("account")):  # Those forms hold passwords.
        return None
    try:
        limits.spend("open_pages", limits.address(request))
    except limits.TooMany:
        return None
    had_files = request.content_type == "multipart/form-data" and bool(request.FILES)
    kept = {"path": request.get_full_path(), "fields": fields, "had_files": had_files}
    request.session[SESSION_KEY] = kept | {"typist": request.COOKIES.get(_TYPIST_COOKIE)}
    if request.user.is_authenticated:
        return HttpResponseRedirect(reverse("unsent"))
    messages.info(request, say("Your sign-in had ended. What you typed is kept: sign in to send it."))
    return redirect_to_login(reverse("unsent"))


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        request.session.pop(SESSION_KEY, None)
        return redirect("/")
    unsent = request.session.get(SESSION_KEY)
    if unsent and unsent["typist"] != _typist(request):
        unsent = None
    typed = [value for name, value in unsent["fields"] if _is_typed(name, value)] if unsent else []
    # Its numbers are in the marks of the language that it was drawn in.
    language = dict(unsent["fields"]).get(FORM_FIELD, "") if unsent else ""
    return render(request, "core/unsent.html", {"unsent": unsent, "typed": typed, "drawn_in": language})


def _is_typed(name: str, value: str) -> bool:
    return bool(value.strip()) and not name.startswith("_") and not name.endswith(":row")
