from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from core.api import filters
from core.api.endpoint import Json
from core.api.shapes import FILE, Link, Page, describe, shape
from procurement import benchmarks
from procurement.api.base import Endpoint
from procurement.models import Benchmark
from tco import case

_FIELDS: Json = {
    "id": int,
    "name": str,
    "sha256": str,
    "format": str,
    "run_count": int,
    "warnings": list[Any],
}
BenchmarkRow = shape("BenchmarkRow", **_FIELDS, meta=Link)
BenchmarkShown = shape("BenchmarkShown", case.Benchmark, **_FIELDS, meta=Link)


class _BenchmarkEndpoint(Endpoint):
    def show(self, row: Benchmark) -> Json:
        url = self.url("benchmark", row.rfp_id, row.pk)
        meta = {"url": url, "file": row.file_id and f"{url}file/"}
        return {name: getattr(row, name) for name in _FIELDS} | {"meta": meta}


class BenchmarkList(_BenchmarkEndpoint):
    filters = {"name": filters.contains("name"), "sha256": filters.exact("sha256")}

    @describe(Page(BenchmarkRow))
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.rfp().benchmarks.defer("text"), self.show)


class BenchmarkDetail(_BenchmarkEndpoint):
    @describe(BenchmarkShown)
    def get(self, request: Request, pk: int, item: int) -> Response:
        row = get_object_or_404(self.rfp().benchmarks, pk=item)
        return Response(self.show(row) | row.record().dump())

    @describe()
    def delete(self, request: Request, pk: int, item: int) -> Response:
        benchmarks.remove_benchmark(self.actor, get_object_or_404(self.rfp().benchmarks, pk=item))
        return Response(status=204)


class BenchmarkFile(Endpoint):
    @describe(FILE)
    def get(self, request: Request, pk: int, item: int) -> HttpResponse:
        """The stored copy, without prompts, replies and keys."""
        if (file := get_object_or_404(self.rfp().benchmarks, pk=item).file) is None:
            raise Http404
        return files.download(file)
