"""The OpenAPI schema, and the page that browses it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from core.api.endpoint import Endpoint, Json
from core.api.shapes import describe


@cache
def openapi() -> Any:
    """The same for every caller until the code changes."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Schema(Endpoint, at="schema/", name="api-schema"):
    @describe(Json)
    def get(self) -> object:
        """This description, in OpenAPI 3.1."""
        return openapi()


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")


urlpatterns = [path("docs/", docs, name="api-docs")]
