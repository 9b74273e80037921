from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from procurement import benchmarks
from procurement.access import EDITORS
from procurement.api.base import Endpoint, Json
from procurement.models import Benchmark
from procurement.views.common import uploads


class _BenchmarkEndpoint(Endpoint):
    def show(self, row: Benchmark) -> Json:
        shown = {
            name: getattr(row, name) for name in ("id", "name", "sha256", "format", "run_count", "warnings")
        }
        return shown | {"meta": {"url": self.url("benchmark", row.rfp_id, row.pk)}}


class BenchmarkList(_BenchmarkEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.rfp().benchmarks.defer("text"), self.show)

    def post(self, request: Request, pk: int) -> Response:
        added = benchmarks.upload_benchmarks(self.actor, self.rfp(*EDITORS), uploads(request, "files"))
        results = [self.show(row) for row, _ in added]
        return Response({"results": results}, 201 if any(is_new for _, is_new in added) else 200)


class BenchmarkDetail(_BenchmarkEndpoint):
    def get(self, request: Request, pk: int, item: int) -> Response:
        row = get_object_or_404(self.rfp().benchmarks, pk=item)
        return Response(self.show(row) | row.record().dump())

    def delete(self, request: Request, pk: int, item: int) -> Response:
        benchmarks.remove_benchmark(self.actor, get_object_or_404(self.rfp().benchmarks, pk=item))
        return Response(status=204)
