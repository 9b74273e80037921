"""Benchmark files and their runs."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from core import files
from core.tables import Column, Table
from procurement.models.senders import senders_of
from procurement.records import access, benchmarks
from procurement.records.freezing import texts_in
from procurement.records.senders import holding_rival_evidence, sent_by
from procurement.web.pages import attempt, editable_rfp, rfp_page
from tco.runs import Run
from tco.words import joined, say

_FILES = (
    Column(say("File"), "file__name"),
    Column(say("Sent by"), "sent_by", choice=True),
    Column(say("Format"), lambda row: row["file"].format or say("From a case file"), choice=True),
    Column(say("Runs"), "file__run_count", numeric=True),
    Column(say("Used by"), lambda row: joined(map(str, row["offers"]), "; ")),
    Column(say("Added"), "file__created_at"),
)
_RUNS = (
    Column(say("Place"), "place"),
    Column(say("Model"), "model", choice=True),
    Column(say("Accelerator"), "hardware", choice=True),
    Column(say("Accelerators"), "accelerator_count", shown=False),
    Column(say("Engine"), "engine", choice=True),
    Column(say("Precision"), "precision", choice=True, shown=False),
    Column(say("Tokens in"), "input_tokens", numeric=True),
    Column(say("Tokens out"), "output_tokens", numeric=True),
    Column(say("Load"), lambda run: run.request_rate_per_s or run.concurrency, numeric=True),
    Column(say("Requests a second"), "request_rate_per_s", shown=False),
    Column(say("Requests at once"), "concurrency", shown=False),
    Column(say("Output tokens/s"), "output_tokens_per_s", numeric=True),
    Column(say("First token, p99 ms"), lambda run: run.ttft_ms.get(99), numeric=True),
    Column(say("Per token, p99 ms"), lambda run: run.tpot_ms.get(99), numeric=True),
    Column(say("Failed"), "failed", numeric=True),
    Column(say("Unusable"), "unusable", shown=False),
)


def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    cited = [(offer, set(texts_in(offer.spec))) for offer in rfp.offers.filter(withdrawn=False)]
    senders = senders_of(rfp)
    rows = [
        {"file": row, "offers": [offer for offer, texts in cited if row.name in texts]}
        | {"sent_by": sent_by(senders, row.name)}
        for row in rfp.benchmarks.defer("text")
    ]
    table, template = Table(request, "Benchmarks", rows, _FILES), "procurement/benchmarks.html"
    return table.download() or rfp_page(
        request, rfp, template, "benchmarks", files=table, flagged=holding_rival_evidence(rfp)
    )


def detail(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    benchmark = get_object_or_404(rfp.benchmarks, pk=item)
    runs = sorted(benchmark.record().runs, key=_sweep_order)
    table, template = Table(request, say("Runs"), runs, _RUNS, stacks=False), "procurement/benchmark.html"
    return table.download() or rfp_page(
        request,
        rfp,
        template,
        "benchmarks",
        benchmark=benchmark,
        runs=table,
        sent_by=sent_by(senders_of(rfp), benchmark.name),
    )


def _sweep_order(run: Run) -> tuple[str | float, ...]:
    names = (run.hardware, run.model, run.engine, run.precision)
    loads = (run.accelerator_count, run.concurrency, run.request_rate_per_s)
    return (*(name or "" for name in names), *(load or 0 for load in loads))


def download(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    benchmark = get_object_or_404(access.rfp_for(request.user, pk).benchmarks, pk=item)
    if benchmark.file is None:
        raise Http404
    return files.download(benchmark.file)


def remove(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    row, back = get_object_or_404(rfp.benchmarks, pk=item), reverse("procurement:benchmarks", args=[pk])
    if request.method != "POST":
        return rfp_page(
            request, rfp, "procurement/remove.html", "benchmarks", noun=say("benchmark"), row=row, back=back
        )
    attempt(
        request,
        lambda: benchmarks.remove_benchmark(access.actor_of(request), row),
        say("{0} is removed.", row),
    )
    return redirect(back)
