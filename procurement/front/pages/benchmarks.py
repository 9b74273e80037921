"""Benchmark files and their runs."""

from django.http import HttpResponse

from core.tables import Column, Table
from procurement.models.senders import senders_of
from procurement.records import benchmarks
from procurement.records.freezing import texts_in
from procurement.records.senders import holding_rival_evidence, sent_by
from procurement.web.visits import RFP, Routes, Visit
from tco.runs import Run
from tco.words import joined, say

routes = Routes(f"{RFP}benchmarks/", "benchmarks")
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


@routes.page("", "benchmarks")
def index(visit: Visit) -> HttpResponse:
    rfp, senders = visit.rfp, senders_of(visit.rfp)
    cited = [(offer, set(texts_in(offer.spec))) for offer in rfp.offers.filter(withdrawn=False)]
    rows = [
        {"file": row, "offers": [offer for offer, texts in cited if row.name in texts]}
        | {"sent_by": sent_by(senders, row.name)}
        for row in rfp.benchmarks.defer("text")
    ]
    table = Table(visit.request, "Benchmarks", rows, _FILES)
    return visit.page("benchmarks.html", files=table, flagged=holding_rival_evidence(rfp))


@routes.page("<int:item>/", "benchmark")
def detail(visit: Visit) -> HttpResponse:
    row = visit.row(visit.rfp.benchmarks)
    runs = Table(visit.request, say("Runs"), sorted(row.record().runs, key=_sweep_order), _RUNS, stacks=False)
    sender = sent_by(senders_of(visit.rfp), row.name)
    return visit.page("benchmark.html", benchmark=row, runs=runs, sent_by=sender)


def _sweep_order(run: Run) -> tuple[str | float, ...]:
    names = (run.hardware, run.model, run.engine, run.precision)
    loads = (run.accelerator_count, run.concurrency, run.request_rate_per_s)
    return (*(name or "" for name in names), *(load or 0 for load in loads))


@routes.page("<int:item>/file/", "benchmark_file")
def download(visit: Visit) -> HttpResponse:
    return visit.download(visit.row(visit.rfp.benchmarks).file)


@routes.form("<int:item>/remove/", "benchmark_remove")
def remove(visit: Visit) -> HttpResponse:
    row = visit.row(visit.rfp.benchmarks)
    if not visit.posting:
        return visit.page("remove.html", noun=say("benchmark"), row=row, back=visit.back)
    visit.attempt(lambda: benchmarks.remove_benchmark(visit.actor, row), say("{0} is removed.", row))
    return visit.leave()
