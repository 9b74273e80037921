from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from procurement import benchmarks
from procurement.api.base import Endpoint, Json
from procurement.models import Benchmark


class _BenchmarkEndpoint(Endpoint):
    def show(self, row: Benchmark) -> Json:
        shown = {
            name: getattr(row, name) for name in ("id", "name", "sha256", "format", "run_count", "warnings")
        }
        return shown | {"meta": {"url": self.url("benchmark", row.rfp_id, row.pk)}}


class BenchmarkList(_BenchmarkEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.rfp().benchmarks.defer("text"), self.show)


class BenchmarkDetail(_BenchmarkEndpoint):
    def get(self, request: Request, pk: int, item: int) -> Response:
        row = get_object_or_404(self.rfp().benchmarks, pk=item)
        return Response(self.show(row) | row.record().dump())

    def delete(self, request: Request, pk: int, item: int) -> Response:
        benchmarks.remove_benchmark(self.actor, get_object_or_404(self.rfp().benchmarks, pk=item))
        return Response(status=204)
