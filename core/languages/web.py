"""Choosing a language, and answering a request in it."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from core.languages import ENGLISH, LANGUAGES, Language, current, speaking
from core.languages.html import FORM_FIELD, translated_html
from core.models import User

COOKIE = "quotient_language"
_YEAR_S = 365 * 24 * 3600


def middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def in_language(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/"):
            return respond(request)
        with speaking(_wanted(request)) as language:
            response = respond(request)
            is_page = response.get("Content-Type", "").startswith("text/html") and not response.streaming
            if is_page and not response.has_header("Content-Disposition"):
                response["Content-Language"] = language.code
                patch_vary_headers(response, ["Accept-Language", "Cookie"])
                if language.catalog:
                    response.content = translated_html(response.content.decode())
        return response

    return in_language


def _wanted(request: HttpRequest) -> str | None:
    if request.method == "POST":
        # The choice may have changed in another tab, and 1,250 must still mean what it did on this page.
        return request.POST.get(FORM_FIELD)
    if isinstance(request.user, User) and request.user.language:
        return request.user.language
    return request.COOKIES.get(COOKIE) or _accepted(request.headers.get("Accept-Language", ""))


def _accepted(header: str) -> str:
    for entry in header.lower().split(","):
        code = entry.partition(";")[0].strip()
        family = {"en": "en", "es": "es", "pt": "pt-br"}.get(code.partition("-")[0])
        if family:
            return code if code in LANGUAGES else family
    return ENGLISH.code


def choices(request: HttpRequest) -> dict[str, list[Language] | Language]:
    """A context processor."""
    return {"languages": list(LANGUAGES.values()), "language": current()}


@login_not_required
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    code = LANGUAGES.get(request.POST.get("language", ""), ENGLISH).code
    back = request.POST.get("next", "")
    response = redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")
    response.set_cookie(
        COOKIE, code, _YEAR_S, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
    if isinstance(request.user, User):
        User.objects.filter(pk=request.user.pk).update(language=code)
    return response
