"""The base of the API's views: bodies, pages, filters and preconditions."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, TypeVar, cast

from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpResponseBase, QueryDict
from django.urls import URLPattern, path, reverse
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core import files
from core.api.errors import NoPrecondition, OutOfDate
from core.api.filters import Filter, narrowed
from core.api.shapes import FILE, Page, shown
from core.api.wire import Pagination
from core.forms.form import Stale
from core.forms.schema import from_form
from core.models import User
from tco.problems import BadInput
from tco.records import Record

R = TypeVar("R", bound=Record)
Json = dict[str, Any]
GUARDED = ("put", "patch", "delete")
"""The methods that honour If-Match."""
_PATCH_ATTEMPTS = 5


class Endpoint(APIView):
    routes: ClassVar[list[URLPattern]] = []
    """Of every endpoint that has been imported. A base with a namespace of its own keeps its own list."""
    filters: dict[str, Filter] = {}
    """By query parameter. `page` applies them."""
    query: Iterable[str] = ()
    """The query parameters that `get` reads by itself."""
    compared: tuple[str, ...] = GUARDED
    """The methods whose If-Match is compared with `tag`. A service with a finer check takes the others."""

    def __init_subclass__(cls, at: str = "", name: str = "", **others: Any) -> None:
        """`at` and `name` are its route. A base of other endpoints has none."""
        super().__init_subclass__(**others)
        if at:
            cls.routes.append(path(at, cls.as_view(), name=name))

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not all(str(part).isprintable() for part in kwargs.values()):
            raise Http404
        method = str(request.method).lower()
        if method not in GUARDED or not hasattr(self, method):
            return
        write = getattr(self, method)
        if method == "put" and "If-Match" not in request.headers:
            setattr(self, method, partial(self._if_new, write))
        elif method in self.compared and self._if_match() != "*":
            setattr(self, method, partial(self._if_unchanged, write))
        elif method == "patch" and self._if_match() == "*":
            setattr(self, method, partial(self._onto_latest, write))

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        read = request.method == "GET" and isinstance(response, Response) and response.status_code == 200
        if read and any(hasattr(self, method) for method in GUARDED):
            response["ETag"] = f'"{_tag(response.data)}"'
        response.headers.setdefault("Cache-Control", "private, no-store")
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)

    def link(self, route: str, *args: object) -> str:
        return self.request.build_absolute_uri(reverse(route, args=args))

    def body(self, *read_only: str) -> Json:
        """Less what only responses hold, so that one can be sent back as it came."""
        data: object = self.request.data
        if type(data) is not dict:
            raise BadInput("", "Send a JSON object, with the content type application/json.")
        return {key: value for key, value in data.items() if key not in ("meta", *read_only)}

    def read(self, record: type[R]) -> R:
        """A flat body, as JSON or as a form."""
        sent = self.request.data
        return record.load(from_form(record, sent) if isinstance(sent, QueryDict) else self.body())

    def respond(self, found: Any, answer: Any, status: int) -> HttpResponseBase:
        """`found` is what a method returned, and the rest is what it declared."""
        if isinstance(found, HttpResponseBase):
            return found
        if answer is FILE:
            if found is None:
                raise Http404
            return files.download(found)
        if isinstance(answer, Page) and not isinstance(found, dict):
            found = self.page(found, lambda row: row if isinstance(row, dict) else shown(answer.of, row))
        elif isinstance(found, Model):
            found = shown(answer, found)
        response, meta = Response(found, status), found.get("meta", {}) if isinstance(found, dict) else {}
        if "version" in meta:
            response["ETag"] = f'"{_tag(found)}"'
        if status != 200 and "url" in meta:
            response["Location"] = meta["url"]
        return response

    def page(self, rows: QuerySet[Any] | Sequence[Any], show: Callable[[Any], Any]) -> Json:
        asked, known = self.request.query_params, [*self.filters, *self.query, "page", "page_size"]
        if unknown := sorted(asked.keys() - set(known)):
            raise BadInput(unknown[0], f"Unknown parameter. This list takes: {', '.join(known)}.")
        if self.filters:
            rows = narrowed(cast(QuerySet[Any], rows), self.filters, asked)
        paginator = Pagination()
        page: list[Any] = paginator.paginate_queryset(rows, self.request, self) or []
        return dict(paginator.get_paginated_response([show(row) for row in page]).data)

    def expected(self) -> int | None:
        """The version that If-Match names, for a service to check inside its own transaction."""
        tag = self._if_match()
        return None if tag == "*" else int(tag) if tag.isdecimal() and len(tag) < 10 else -1

    def edit(self, stored: Json, version: int, *read_only: str) -> tuple[Json, int | None]:
        """The record that a PUT or PATCH asks for, and the version that it must replace."""
        body, expected = self.body(*read_only), self.expected()
        if self.request.method == "PATCH":
            return _patched(stored, body), version if expected is None else expected
        return body, expected

    def tag(self) -> object:
        """What If-Match must name now: the ETag of a GET, unless a view says otherwise."""
        read = getattr(self, "get", None)
        response = read(self.request, **self.kwargs) if read else None
        return _tag(response.data) if isinstance(response, Response) else None

    def lock(self) -> None:
        """Holds off other writers between the check of If-Match and the write."""

    def _if_match(self) -> str:
        return self.request.headers.get("If-Match", "*").strip().removeprefix("W/").strip('"')

    def _if_new(self, write: Callable[..., Any], request: Request, **kwargs: Any) -> Any:
        """The write is made and undone, so that a caller who may not make it hears that first."""
        with transaction.atomic():
            self.lock()
            try:
                exists = self.tag() is not None
            except Http404:
                exists = False
            response = write(request, **kwargs)
            if exists:
                raise NoPrecondition
            return response

    def _onto_latest(self, write: Callable[..., Any], request: Request, **kwargs: Any) -> Any:
        """A patch names only what it changes, so two at once can both apply."""
        for _ in range(_PATCH_ATTEMPTS - 1):
            with suppress(Stale), transaction.atomic():
                self.lock()
                return write(request, **kwargs)
        return write(request, **kwargs)

    def _if_unchanged(self, write: Callable[..., Any], request: Request, **kwargs: Any) -> Any:
        with transaction.atomic():
            self.lock()
            if (tag := self.tag()) is None:
                raise OutOfDate("This address has no ETag. Leave out If-Match.")
            if str(tag) != self._if_match():
                raise OutOfDate("This has changed since you read it. Read it again.")
            return write(request, **kwargs)


def _tag(data: Any) -> str:
    version = data.get("meta", {}).get("version")
    return hashlib.sha256(JSONRenderer().render(data)).hexdigest()[:20] if version is None else str(version)


def _patched(stored: Any, patch: Any) -> Any:
    """JSON Merge Patch (RFC 7396): objects merge, null removes a key, and a list is replaced whole."""
    if not isinstance(patch, dict):
        return patch
    stored = stored if isinstance(stored, dict) else {}
    merged = stored | {key: _patched(stored.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in merged.items() if value is not None}
