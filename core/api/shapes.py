"""How an endpoint says what it takes and answers. A record describes itself, so the two cannot drift."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import ConfigDict, Field, create_model

from core.api.wire import Pagination
from core.forms.kinds import File
from tco.problems import Problem
from tco.records import Record

TYPE = "x-python-type"
"""Marks a type whose JSON schema is filled in when the schema is asked for, and not at every start."""
FILE = object()
"""The answer is a file."""


class Open(Record):
    """A base for a shape that has more keys than it lists."""

    model_config = ConfigDict(extra="allow")


@dataclass(frozen=True)
class Page:
    of: Any


def shape(name: str, base: Any = Record, /, **fields: Any) -> Any:
    """`base` with more fields. Each is a type, or `(type, None)` if it may be absent."""
    return create_model(name, __base__=base, **fields)


def told(kind: Any, description: str) -> Any:
    return Annotated[kind, Field(description=description)]


def list_of(kind: Any) -> Any:
    return list[kind]


def by_name(kind: Any) -> Any:
    return dict[str, kind]


def results(name: str, row: Any, /, **more: Any) -> Any:
    """An answer that is never cut into pages."""
    return shape(name, results=list[row], **more)


Link = shape("Link", Open, url=str)
Meta = shape("Meta", Open, url=str, version=int)
OneFile = shape("OneFile", file=File)
Files = shape("Files", files=list[File])
Error = shape("Error", code=str, detail=str, problems=list[Problem])


def shown(kind: Any, row: object, /, **others: Any) -> dict[str, Any]:
    """The keys of the shape `kind`. Those that `others` lacks are the row's attributes."""
    return {name: others[name] if name in others else getattr(row, name) for name in kind.model_fields}


def describe(
    answer: Any = None,
    status: int = 200,
    *,
    takes: Any = None,
    form: Any = None,
    parameters: list[OpenApiParameter] | None = None,
) -> Callable[[Callable[..., Any]], Callable[..., HttpResponseBase]]:
    """Declares a method of an `Endpoint`, which takes its path's parts and returns data or a row.

    `answer`, `takes` (JSON) and `form` (multipart) are types. An answer may be `Page(type)`, `FILE` or None.
    """
    bodies = {"application/json": takes, "multipart/form-data": form}
    responses: dict[Any, Any] = {status: {TYPE: answer}}
    if answer is None:
        status, responses = 204, {204: None}
    elif answer is FILE:
        responses = {(status, "*/*"): {"title": "A file"}}  # of any type, which may be YAML or JSON
    elif isinstance(answer, Page):
        rows = {"type": "array", "items": {TYPE: answer.of}}
        responses = {status: Pagination().get_paginated_response_schema(rows)}
        parameters = [*(parameters or ()), OpenApiParameter("page", int), OpenApiParameter("page_size", int)]
    request = {media: {TYPE: kind} for media, kind in bodies.items() if kind}

    def declared(method: Callable[..., Any]) -> Callable[..., HttpResponseBase]:
        @extend_schema(request=request or None, responses=responses, parameters=parameters)
        @wraps(method)
        def respond(view: Any, request: object, **parts: Any) -> Any:
            return view.respond(method(view, **parts), answer, status)

        return respond

    return declared
