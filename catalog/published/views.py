from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from catalog.published.sweeps import published
from core.tables import Column, Table

_COLUMNS = (
    Column("Model", "sweep__model", choice=True),
    Column("Tokens in", "sweep__input_tokens", shown=False),
    Column("Tokens out", "sweep__output_tokens", shown=False),
    Column("Accelerator", lambda row: row["sweep"].hardware.upper(), choice=True),
    Column("Accelerators", "sweep__accelerator_count", shown=False),
    Column("Engine", "sweep__engine", shown=False),
    Column("Precision", "sweep__precision", choice=True, shown=False),
    Column("Requests at once", "requests", numeric=True),
    Column("Output tokens/s", "rate", numeric=True),
    Column("Per accelerator", lambda row: row["rate"] / row["sweep"].accelerator_count, numeric=True),
    Column("First token, p99 (ms)", "ttft_ms", numeric=True),
    Column("Each token, p99 (ms)", "tpot_ms", numeric=True),
    Column("Source", "sweep__credit", shown=False),
)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    sweeps = published()
    credits = {sweep.credit: sweep for sweep in sweeps}.values()
    chosen = [sweep for sweep in sweeps if sweep.id == request.GET.get("sweep")]
    rows = [
        {"sweep": sweep, "requests": requests, "rate": rate, "ttft_ms": ttft_ms, "tpot_ms": tpot_ms}
        for sweep in chosen or sweeps
        for requests, rate, ttft_ms, tpot_ms in sweep.loads
    ]
    table = Table(request, "Public benchmarks", rows, _COLUMNS)
    context = {"runs": table, "credits": credits, "chosen": chosen}
    return table.download() or render(request, "catalog/published.html", context)


urlpatterns = [path("benchmarks/", index, name="published")]
