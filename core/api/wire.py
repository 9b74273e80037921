"""How requests are read and lists are cut into pages."""

from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import JSONParser
from rest_framework.request import Request

from formats.json_text import nests_deeper

MAX_DEPTH = 40


class Pagination(PageNumberPagination):
    page_size_query_param = "page_size"
    max_page_size = 500

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        """In OpenAPI 3.1, where DRF's `nullable` means nothing."""
        link = {"type": ["string", "null"]}
        parts = {"count": {"type": "integer"}, "next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(parts), "properties": parts}


class JsonParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        too_deep = ParseError(f"The JSON is nested more than {MAX_DEPTH} levels deep.")
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise too_deep from None
        if nests_deeper([data], MAX_DEPTH):
            raise too_deep
        return data


class MergePatchParser(JsonParser):
    media_type = "application/merge-patch+json"


class AnyAccept(DefaultContentNegotiation):
    """Lets a client ask for application/pdf. Errors are still JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type
