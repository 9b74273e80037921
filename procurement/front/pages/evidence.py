"""Attaching evidence to an offer, for one workload."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from core.forms.form import RecordForm
from core.forms.schema import Layout
from procurement.models import Benchmark, Offer, Rfp
from procurement.models.senders import senders_of
from procurement.records import access, offers
from procurement.web.pages import attempt, editable_rfp, form_page, layout_for
from tco import case
from tco.case.senders import closed_to
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import say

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


def edit(request: HttpRequest, pk: int, item: int, workload: int) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    offer, lot = get_object_or_404(rfp.offers, pk=item), get_object_or_404(rfp.workloads, pk=workload)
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
        return offers.set_evidence(access.actor_of(request), offer, lot, typed, version)

    if form.submit(save, say("The evidence for {0} is saved.", lot)):
        return redirect(offer)
    texts = {"heading": say("Evidence for {0} on {1}", offer, lot), "intro": _INTRO.get(lot.kind, "")}
    refresh = {"refresh": "where", "refresh_on": "file files"}
    return form_page(request, rfp, form, "offers", cancel_url=offer.get_absolute_url(), **texts, **refresh)


@require_POST
def detach(request: HttpRequest, pk: int, item: int, workload: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    offer, lot = get_object_or_404(rfp.offers, pk=item), get_object_or_404(rfp.workloads, pk=workload)
    attempt(
        request,
        lambda: offers.set_evidence(actor, offer, lot, {}),
        say("The evidence for {0} is taken off.", lot),
    )
    return redirect(offer)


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
    pointless = [path for path, values in choices.items() if runs and not values] + ["files"] * (
        len(rows) < 2
    )
    layout = layout_for(rfp)
    without = [path for path in pointless if path not in stated]
    return replace(layout, choices={**choices, **layout.choices}, without=without)
