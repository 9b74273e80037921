"""The import page, an import's progress and findings, and the preview of one thing found."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from core.forms.form import RecordForm
from core.tables import Column, Table
from procurement.intake.imports import service
from procurement.intake.imports.base import IMPORTERS, Applied
from procurement.intake.imports.incoming import sent_files
from procurement.intake.imports.job import forget_originals
from procurement.models.imports import ImportItem, ItemState
from procurement.records import access
from procurement.web.pages import attempt, editable_rfp, rfp_page
from tco.problems import BadInput, Problem
from tco.words import say

_COLUMNS = (
    Column(say("Files"), "name"),
    Column(say("State"), lambda batch: say("To review") if batch.waiting else batch.job.get_state_display()),
    Column(say("Found"), "found", numeric=True),
    Column(say("By"), "created_by__username", choice=True),
    Column(say("Sent"), "created_at"),
)


def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    problems: tuple[Problem, ...] = ()
    text = request.POST.get("text", "")
    if request.method == "POST":
        access.require(request.user, rfp, *access.EDITORS)
        try:
            actor, apart = access.actor_of(request), "by_subfolder" in request.POST
            return redirect(service.start_import(actor, rfp, sent_files(request), text, by_subfolder=apart))
        except BadInput as error:
            problems = error.problems
    rows = rfp.imports.select_related("job", "created_by").annotate(
        found=Count("items"), waiting=Count("items", filter=Q(items__state=ItemState.WAITING))
    )
    table = Table(request, say("Imports"), rows.order_by("-id"), _COLUMNS)
    nouns = sorted(importer.noun for importer in IMPORTERS.values())
    template = "procurement/imports/index.html"
    return table.download() or rfp_page(
        request, rfp, template, "imports", batches=table, problems=problems, text=text, nouns=nouns
    )


def detail(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    batch = get_object_or_404(rfp.imports.select_related("job"), pk=item)
    if batch.job.error:
        forget_originals()
    items = list(batch.items.defer("text", "preview", "hints", "hashes"))
    if len(items) == 1 and items[0].state == ItemState.WAITING and not (batch.problems or batch.skipped):
        return redirect(items[0])
    rows = [(row, IMPORTERS[row.kind].noun) for row in items]
    return rfp_page(request, rfp, "procurement/imports/detail.html", "imports", batch=batch, rows=rows)


def preview(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = editable_rfp(request, pk) if request.method == "POST" else access.rfp_for(request.user, pk)
    row = get_object_or_404(rfp.import_items.defer("text"), pk=item)
    importer, actor, form = IMPORTERS[row.kind], access.actor_of(request), None
    if row.state == ItemState.WAITING and access.role_in(actor, rfp) in access.EDITORS:
        if own := importer.page(request, row):
            return own

        def save(answers: dict[str, Any], version: int = 0) -> Applied:
            importer.check_typed(row, answers)
            return service.apply_item(actor, row, answers)

        if importer.questions:
            form = RecordForm(
                request, importer.questions, importer.proposed(row), layout=importer.layout(row)
            )
            applied = form.submit(save)
        else:
            applied = attempt(request, lambda: save({})) if request.method == "POST" else None
        if applied:
            return after_applying(request, row, applied)
    template = "procurement/imports/preview.html"
    return rfp_page(request, rfp, template, "imports", item=row, importer=importer, form=form)


def after_applying(request: HttpRequest, item: ImportItem, applied: Applied) -> HttpResponse:
    """Back to the other things found while any waits; then on to what was made."""
    messages.success(request, applied.message)
    return redirect(item.batch if item.batch.items.filter(state=ItemState.WAITING).exists() else applied.url)


@require_POST
def discard(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    row = get_object_or_404(editable_rfp(request, pk).import_items.defer("text"), pk=item)
    attempt(
        request, lambda: service.discard_item(access.actor_of(request), row), say("{0} is discarded.", row)
    )
    return redirect(row.batch)


urlpatterns = [
    path("rfps/<int:pk>/imports/", index, name="imports"),
    path("rfps/<int:pk>/imports/<int:item>/", detail, name="import"),
    path("rfps/<int:pk>/imports/items/<int:item>/", preview, name="import_item"),
    path("rfps/<int:pk>/imports/items/<int:item>/discard/", discard, name="import_discard"),
]
