from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404

from core.api import filters
from core.api.endpoint import Json
from core.api.shapes import FILE, Link, Page, describe, shape, shown
from procurement.intake.senders.service import set_sender
from procurement.models import Benchmark
from procurement.models.senders import SentFile
from procurement.records import benchmarks
from procurement.records.access import EDITORS
from procurement.records.senders import SHARED, Whose
from procurement.web.api import RFP, Endpoint
from tco import case

BenchmarkRow = shape(
    "BenchmarkRow",
    id=int,
    **dict.fromkeys(("name", "sha256", "format"), str),
    run_count=int,
    warnings=list[Any],
    sent_by=list[str],
    shared=bool,
    meta=Link,
)
BenchmarkShown = shape("BenchmarkShown", (BenchmarkRow, case.Benchmark))


class _BenchmarkEndpoint(Endpoint):
    @cached_property
    def sent(self) -> list[SentFile]:
        return list(SentFile.objects.filter(rfp=self.kwargs["pk"]))

    def show(self, row: Benchmark) -> Json:
        vendors = [one.vendor for one in self.sent if one.file == row.name]
        url = self.url("benchmark", row.rfp_id, row.pk)
        meta = {"url": url, "file": row.file_id and f"{url}file/"}
        return shown(
            BenchmarkRow, row, sent_by=list(filter(None, vendors)), shared=SHARED in vendors, meta=meta
        )


class BenchmarkList(_BenchmarkEndpoint, at=f"{RFP}benchmarks/", name="benchmarks"):
    filters = {"name": filters.contains("name"), "sha256": filters.exact("sha256")}

    @describe(Page(BenchmarkRow))
    def get(self, pk: int) -> Json:
        return self.page(self.rfp().benchmarks.defer("text"), self.show)


class BenchmarkDetail(_BenchmarkEndpoint, at=f"{RFP}benchmarks/<int:item>/", name="benchmark"):
    @describe(BenchmarkShown)
    def get(self, pk: int, item: int) -> Json:
        row = get_object_or_404(self.rfp().benchmarks, pk=item)
        return self.show(row) | row.record().dump()

    @describe(BenchmarkRow, takes=Whose)
    def patch(self, pk: int, item: int) -> Json:
        """Say who sent it."""
        row = get_object_or_404(self.rfp(*EDITORS).benchmarks, pk=item)
        return self.show(set_sender(self.actor, row, self.body()))

    @describe()
    def delete(self, pk: int, item: int) -> None:
        benchmarks.remove_benchmark(self.actor, get_object_or_404(self.rfp().benchmarks, pk=item))


class BenchmarkFile(Endpoint, at=f"{RFP}benchmarks/<int:item>/file/", name="benchmark_file"):
    @describe(FILE)
    def get(self, pk: int, item: int) -> object:
        """The stored copy, without prompts, replies and keys."""
        return get_object_or_404(self.rfp().benchmarks, pk=item).file
