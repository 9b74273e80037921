"""One shape for every error."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any, NoReturn

from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView, exception_handler

from core.forms.form import Stale
from tco.problems import BadInput, Problem


class Conflict(exceptions.APIException):
    status_code = 409
    default_code = "conflict"


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"
    default_detail = "The request is too large, or has too many parts. Send less at a time."


class OutOfDate(exceptions.APIException):
    status_code = 412
    default_code = "stale"


class NoPrecondition(exceptions.APIException):
    status_code = 428
    default_code = "precondition_required"
    default_detail = (
        "This would replace a record. Send its ETag as If-Match, or * to replace whatever is there."
    )


class UnknownAddress(APIView):
    """Keeps the error shape for an address under /api/ that no endpoint has."""

    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> NoReturn:
        raise exceptions.NotFound


def error_body(code: str, detail: object, problems: Iterable[Problem] = ()) -> dict[str, Any]:
    return {"code": code, "detail": str(detail), "problems": [asdict(problem) for problem in problems]}


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`. A script gets the API's error shape, and a person a page."""
    if not request.path.startswith("/api/"):
        return defaults.server_error(request)
    detail = "The fault is on our side. Give your administrator the X-Request-ID header of this answer."
    return JsonResponse(error_body("server_error", detail), status=500)


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, exceptions.ValidationError):
        error = BadInput.of(list(_problems(error.detail)) or [Problem("", "Invalid input.")])
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied(str(error) or None)
    elif isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, Stale):
        error = OutOfDate(f"{error} Read it again.")
    elif isinstance(error, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        error = TooLarge()

    if isinstance(error, BadInput):
        return Response(error_body("bad_input", error, error.problems), status=400)
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        code = getattr(error.detail, "code", error.default_code)
        response.data = error_body(code, error.detail)
        if location := getattr(error, "location", None):
            response["Location"] = location
    return response


def _problems(detail: object, path: tuple[str, ...] = ()) -> Iterator[Problem]:
    if isinstance(detail, dict):
        for key, value in detail.items():
            yield from _problems(value, path if key == "non_field_errors" else (*path, str(key)))
    elif isinstance(detail, list):
        for index, value in enumerate(detail):
            yield from _problems(value, path if isinstance(value, str) else (*path, str(index)))
    else:
        yield Problem(".".join(path), str(detail))
