"""What the endpoints share. Bodies are the case file's records, so they need no serializers."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api import OutOfDate, Pagination
from core.forms.form import Stale
from core.models import User
from procurement import access
from procurement.models import Rfp
from tco.problems import BadInput

Json = dict[str, Any]


class Endpoint(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not all(str(part).isprintable() for part in kwargs.values()):
            raise Http404

    @property
    def actor(self) -> User:
        return access.actor_of(self.request)

    def rfp(self, *roles: str) -> Rfp:
        rfp = access.rfp_for(self.actor, self.kwargs["pk"])
        if roles:
            access.require(self.actor, rfp, *roles)
        return rfp

    def url(self, route: str, *args: object) -> str:
        return self.request.build_absolute_uri(reverse(f"procurement_api:{route}", args=args))

    def body(self, *read_only: str) -> Json:
        """Less what only responses hold, so that one can be sent back as it came."""
        data: object = self.request.data
        if type(data) is not dict:
            raise BadInput("", "Send a JSON object, with the content type application/json.")
        return {key: value for key, value in data.items() if key not in ("meta", *read_only)}

    def edit(self, stored: Json, version: int, *read_only: str) -> tuple[Json, int | None]:
        """The record that a PUT or PATCH asks for, and the version that it must replace."""
        body, tag = self.body(*read_only), self.request.headers.get("If-Match", "*")
        digits = tag.removeprefix("W/").strip('"')
        expected = None if tag == "*" else int(digits) if digits.isdecimal() and len(digits) < 10 else 0
        if self.request.method == "PATCH":
            return _patched(stored, body), version if expected is None else expected
        return body, expected

    def page(self, rows: QuerySet[Any], show: Callable[[Any], Json]) -> Response:
        paginator = Pagination()
        page = paginator.paginate_queryset(rows, self.request, self) or []
        return paginator.get_paginated_response([show(row) for row in page])

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(OutOfDate(f"{exc} Read it again.") if isinstance(exc, Stale) else exc)


def one(data: Json, status: int = 200) -> Response:
    headers = {"ETag": f'"{data["meta"]["version"]}"'}
    return Response(
        data, status, headers=headers | ({"Location": data["meta"]["url"]} if status == 201 else {})
    )


def _patched(stored: Any, patch: Any) -> Any:
    """JSON Merge Patch (RFC 7396): objects merge, null removes a key, and a list is replaced whole."""
    if not isinstance(patch, dict):
        return patch
    stored = stored if isinstance(stored, dict) else {}
    merged = stored | {key: _patched(stored.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}
