"""Adds the API's conventions to every operation of the OpenAPI schema, and fills in the records."""

import re
from collections.abc import Iterator
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.authentication import BasicScheme
from drf_spectacular.utils import OpenApiParameter
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from core.api.shapes import TYPE, Error
from tco.records import Record

_IF_MATCH = "The ETag as read: the write is refused if it has changed. A PUT over a record needs it, or *."
_PATCH = {"type": "object", "description": "A JSON merge patch of the body that PUT takes."}


class PasswordScheme(BasicScheme):  # type: ignore[no-untyped-call]
    match_subclasses = True
    priority = 0


class AutoSchema(openapi.AutoSchema):
    def get_operation_id(self) -> str:
        words = re.findall(r"[a-z]+", re.sub(r"^/api/v1|\{\w+\}", "", self.path))
        return "_".join([*words, self.method.lower(), *(["one"] if self.path.endswith("}/") else [])])

    def get_tags(self) -> list[str]:
        if "/jobs/" in self.path:
            return ["jobs"]
        app, *rest = (part for part in type(self.view).__module__.split(".") if part != "api")
        return [": ".join([app, *rest]) if app == "catalog" else (rest or [app])[-1]]

    def get_override_parameters(self) -> list[Any]:
        if self.method == "GET":
            found = [OpenApiParameter(name) for name in getattr(self.view, "query", ())]
            for name, each in getattr(self.view, "filters", {}).items():
                values = [value for value, _ in each.extra.get("choices", ())] or None
                found.append(OpenApiParameter(name, enum=values, description=each.extra.get("help_text", "")))
            return found
        if self.method != "POST" and hasattr(self.view, "expected"):
            return [OpenApiParameter("If-Match", location="header", description=_IF_MATCH)]
        return []

    def get_auth(self) -> list[Any]:
        return super().get_auth() if self.view.authentication_classes else [{"vendorLink": []}]

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            if self.method == "PATCH" and hasattr(self.view, "put"):
                content = {"application/json": {"schema": _PATCH}}
                operation["requestBody"] = {"content": content}
            if "requestBody" in operation:
                operation["requestBody"]["required"] = True
            operation["responses"]["4XX"] = {
                "description": "Refused. Nothing was changed.",
                "content": {"application/json": {"schema": {TYPE: Error}}},
            }
        return operation


class _Labelled(GenerateJsonSchema):
    """Gives each field the label, unit and help that its form shows."""

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described, record = super().model_schema(schema), schema["cls"]
        if issubclass(record, Record):
            for name, field in described.get("properties", {}).items():
                about = record.about(name)
                field["title"] = f"{about.label} ({about.unit})" if about.unit else about.label
                if about.help:
                    field["description"] = about.help
        return described


def fill_in_records(result: dict[str, Any], **hook: Any) -> dict[str, Any]:
    """All at once, so that two records of one name get a component each."""
    kinds = dict.fromkeys(mark[TYPE] for mark in _marks(result["paths"]))
    schemas, shared = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Labelled,
    )
    result["paths"] = _filled(result["paths"], schemas)
    result["components"]["schemas"] = dict(sorted(shared["$defs"].items()))
    return result


def _marks(part: Any) -> Iterator[dict[str, Any]]:
    if isinstance(part, dict) and TYPE in part:
        yield part
    elif isinstance(part, dict):
        for each in part.values():
            yield from _marks(each)


def _filled(part: Any, schemas: dict[Any, Any]) -> Any:
    if not isinstance(part, dict):
        return part
    if TYPE in part:
        return schemas[part[TYPE], "validation"]
    return {key: _filled(each, schemas) for key, each in part.items()}
