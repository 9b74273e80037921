"""How an endpoint says what it takes and answers. A record describes itself, so the two cannot drift."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import ConfigDict, create_model
from rest_framework.serializers import BaseSerializer

from core.api.wire import Pagination
from tco.problems import Problem
from tco.records import Record

F = TypeVar("F", bound=Callable[..., Any])
TYPE = "x-python-type"
"""Marks a type whose JSON schema is filled in when the schema is asked for, and not at every start."""
FILE = {"type": "string", "format": "binary"}
FILES = {"type": "array", "items": FILE}


class Open(Record):
    """A base for a shape that has more keys than it lists."""

    model_config = ConfigDict(extra="allow")


@dataclass(frozen=True)
class Page:
    of: Any


def shape(name: str, base: Any = Record, /, **fields: Any) -> Any:
    """`base` with more fields. Each is a type, or `(type, None)` if it may be absent."""
    return create_model(name, __base__=base, **fields)


def list_of(kind: Any) -> Any:
    return list[kind]


def by_name(kind: Any) -> Any:
    return dict[str, kind]


def results(name: str, row: Any, /, **more: Any) -> Any:
    """An answer that is never cut into pages."""
    return shape(name, results=list[row], **more)


Link = shape("Link", Open, url=str)
Meta = shape("Meta", Open, url=str, version=int)
Error = shape("Error", code=str, detail=str, problems=list[Problem])


def describe(
    answer: Any = None,
    status: int = 200,
    *,
    takes: Any = None,
    form: Any = None,
    parameters: list[OpenApiParameter] | None = None,
) -> Callable[[F], F]:
    """`answer` and `takes` are types or serializers. An answer may also be `Page(type)`, `FILE` or None.

    `form` is a multipart body: a serializer, or JSON schemas by field.
    """
    request = {"application/json": schema_of(takes)} if takes else {}
    if form:
        fields = {"type": "object", "properties": form}
        request["multipart/form-data"] = fields if isinstance(form, dict) else form
    responses: dict[Any, Any]
    if answer is None:
        responses = {204: None}
    elif answer is FILE:
        responses = {(status, "*/*"): {"title": "A file"}}  # of any type, which may be YAML or JSON
    else:
        responses = {status: schema_of(answer)}
    if isinstance(answer, Page):
        parameters = [*(parameters or ()), OpenApiParameter("page", int), OpenApiParameter("page_size", int)]
    return extend_schema(request=request or None, responses=responses, parameters=parameters)


def schema_of(kind: Any) -> Any:
    if isinstance(kind, Page):
        if _is_serializer(kind.of):
            return kind.of(many=True)
        return Pagination().get_paginated_response_schema({"type": "array", "items": {TYPE: kind.of}})
    return kind if _is_serializer(kind) else {TYPE: kind}


def _is_serializer(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseSerializer)
