"""Attaching evidence to an offer, for one workload."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from core.forms.form import RecordForm
from core.forms.schema import Layout
from procurement.models import Benchmark, Offer, Rfp
from procurement.models.senders import senders_of
from procurement.records import offers
from procurement.web.pages import layout_for
from procurement.web.visits import OFFER, Routes, Visit
from tco import case
from tco.case.senders import closed_to
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import say

routes = Routes(f"{OFFER}evidence/", "offers", "offer")
_INTRO = {
    "inference": say(
        "A file often holds runs of many systems. Narrow it to this offer's accelerator, and to one "
        "model and precision, since a pass rate belongs to those."
    ),
    "training": say("Give a measured speed, or peak compute and the share of it that training reaches."),
    "batch": say("Give the wall time of one job on this system, and the precision that it ran in."),
}
_NO_FILES = say(
    "This offer has no benchmark file to use yet. Upload one under Benchmarks, pick a public one "
    "from the offer's comparability page, or ask below for an estimate from the datasheet."
)


@routes.form("<int:workload>/", "evidence")
def edit(visit: Visit, workload: int) -> HttpResponse:
    request, rfp, offer, lot = visit.request, visit.rfp, visit.offer, visit.row(visit.rfp.workloads, workload)
    record, data = case.EVIDENCE[lot.kind], offer.spec.get("evidence", {}).get(lot.key, {})
    closed = closed_to(offer.record(), senders_of(rfp))
    rows = list(rfp.benchmarks.defer("text").exclude(name__in=closed))
    names = [row.name for row in rows]
    if "file" in record.model_fields and not data:
        if not names and request.method == "GET":
            messages.info(request, _NO_FILES)
        data = {"file": names[0]} if len(names) == 1 else {}
    form = RecordForm(request, record, data, version=offer.version, layout=_layout(request, rfp, rows, data))

    def save(typed: dict[str, Any], version: int) -> Offer:
        if not typed:
            raise BadInput("", say("The form is empty. Fill in what the offer's performance rests on."))
        return offers.set_evidence(visit.actor, offer, lot, typed, version)

    if form.submit(save, say("The evidence for {0} is saved.", lot)):
        return visit.leave()
    heading, intro = say("Evidence for {0} on {1}", offer, lot), _INTRO.get(lot.kind, "")
    return visit.form_page(form, heading, intro, refresh="where", refresh_on="file files")


@routes.button("<int:workload>/detach/", "evidence_detach")
def detach(visit: Visit, workload: int) -> str:
    lot = visit.row(visit.rfp.workloads, workload)
    offers.set_evidence(visit.actor, visit.offer, lot, {})
    return say("The evidence for {0} is taken off.", lot)


def _layout(request: HttpRequest, rfp: Rfp, rows: list[Benchmark], data: dict[str, Any]) -> Layout:
    """With pickers that hold only what the chosen files really contain."""
    chosen = [data.get("file"), *data.get("files", ())]
    if request.method == "POST":
        chosen = [*request.POST.getlist("file"), *request.POST.getlist("files")]
    runs = [run for row in rows if row.name in chosen for run in row.record().runs]
    files = [(row.name, str(row)) for row in rows]
    choices: dict[str, list[tuple[Any, str]]] = {"file": files, "files.[*]": files}
    for name in case.RunFacts.model_fields:
        values: list[Any] = sorted({getattr(run, name, None) for run in runs} - {None})
        choices[f"where.{name}"] = [(v, v if isinstance(v, str) else exact(v)) for v in values]
    stated = {*data, *(f"where.{name}" for name in data.get("where", {}))}
    pointless = [path for path, values in choices.items() if runs and not values]
    pointless += ["files"] if len(rows) < 2 else []
    layout = layout_for(rfp)
    without = [path for path in pointless if path not in stated]
    return replace(layout, choices={**choices, **layout.choices}, without=without)
