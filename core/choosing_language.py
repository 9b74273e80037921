"""Choosing a language, and answering a request in it."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language_from_request
from django.views.decorators.http import require_POST

from core.languages import ENGLISH, FORM_FIELD, LANGUAGES, speaking
from core.models import User

_YEAR_S = 365 * 24 * 3600


def middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Django's own would know neither an account's language nor a form's, and would translate the API."""

    def in_language(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/api/"):
            return respond(request)
        with speaking(_wanted(request)) as code:
            response = respond(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response["Content-Language"] = code
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return in_language


def _wanted(request: HttpRequest) -> str | None:
    if request.method == "POST":
        # The choice may have changed in another tab, and 1,250 must still mean what it did on this page.
        return request.POST.get(FORM_FIELD)
    return (isinstance(request.user, User) and request.user.language) or get_language_from_request(request)


@login_not_required
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    code = wanted if (wanted := request.POST.get("language", "")) in LANGUAGES else ENGLISH
    back = request.POST.get("next", "")
    response = redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, _YEAR_S, secure=secure, httponly=True, samesite="Lax"
    )
    if isinstance(request.user, User):
        User.objects.filter(pk=request.user.pk).update(language=code)
    return response
