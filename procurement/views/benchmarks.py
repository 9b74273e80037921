"""Benchmark files and their runs."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from core import files
from procurement import access, benchmarks
from procurement.freezing import texts_in
from procurement.views.common import attempt, editable_rfp, rfp_page
from tco.case import RunFacts
from tco.runs import Run

_FILTERS = ("model", "hardware", "engine", "precision")
_RUNS_PER_PAGE = 50


def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    cited = [(offer, set(texts_in(offer.spec))) for offer in rfp.offers.filter(withdrawn=False)]
    rows = [(row, [o for o, texts in cited if row.name in texts]) for row in rfp.benchmarks.defer("text")]
    return rfp_page(request, rfp, "procurement/benchmarks.html", "benchmarks", rows=rows)


def detail(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    benchmark = get_object_or_404(rfp.benchmarks, pk=item)
    runs = sorted(benchmark.record().runs, key=_sweep_order)
    chosen = {name: request.GET[name] for name in _FILTERS if request.GET.get(name)}
    filters = [
        (name, RunFacts.about(name).label, values, chosen.get(name))
        for name in _FILTERS
        if len(values := sorted({getattr(run, name) or "" for run in runs} - {""})) > 1
    ]
    rows = [
        {"run": run, "ttft_ms": run.ttft_ms.get(99), "tpot_ms": run.tpot_ms.get(99)}
        for run in runs
        if all(getattr(run, name) == value for name, value in chosen.items())
    ]
    page = Paginator(rows, _RUNS_PER_PAGE).get_page(request.GET.get("page"))
    template = "procurement/benchmark.html"
    return rfp_page(request, rfp, template, "benchmarks", benchmark=benchmark, page=page, filters=filters)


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
            request, rfp, "procurement/remove.html", "benchmarks", noun="benchmark", row=row, back=back
        )
    attempt(request, lambda: benchmarks.remove_benchmark(access.actor_of(request), row), f"{row} is removed.")
    return redirect(back)
