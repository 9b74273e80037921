from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from catalog.published.sweeps import published
from core.routes import Routes
from core.tables import Column, Table
from tco.words import say

routes = Routes()
_COLUMNS = (
    Column(say("Model"), "sweep__model", choice=True),
    Column(say("Tokens in"), "sweep__input_tokens", shown=False),
    Column(say("Tokens out"), "sweep__output_tokens", shown=False),
    Column(say("Accelerator"), lambda row: row["sweep"].hardware.upper(), choice=True),
    Column(say("Accelerators"), "sweep__accelerator_count", shown=False),
    Column(say("Engine"), "sweep__engine", shown=False),
    Column(say("Precision"), "sweep__precision", choice=True, shown=False),
    Column(say("Requests at once"), "requests", numeric=True),
    Column(say("Output tokens/s"), "rate", numeric=True),
    Column(say("Per accelerator"), lambda row: row["rate"] / row["sweep"].accelerator_count, numeric=True),
    Column(say("First token, p99 (ms)"), "ttft_ms", numeric=True),
    Column(say("Each token, p99 (ms)"), "tpot_ms", numeric=True),
    Column(say("Source"), "sweep__credit", shown=False),
)


@routes.get("benchmarks/", "published")
def index(request: HttpRequest) -> HttpResponse:
    sweeps = published()
    credits = {sweep.credit: sweep for sweep in sweeps}.values()
    chosen = [sweep for sweep in sweeps if sweep.id == request.GET.get("sweep")]
    rows = [
        {"sweep": sweep, "requests": requests, "rate": rate, "ttft_ms": ttft_ms, "tpot_ms": tpot_ms}
        for sweep in chosen or sweeps
        for requests, rate, ttft_ms, tpot_ms in sweep.loads
    ]
    table = Table(request, say("Public benchmarks"), rows, _COLUMNS)
    context = {"runs": table, "credits": credits, "chosen": chosen}
    return table.download() or render(request, "catalog/published.html", context)
