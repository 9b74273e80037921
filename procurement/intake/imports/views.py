"""The import page, an import's progress and findings, and the preview of one thing found."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpResponse
from django.urls import reverse

from core.forms.form import RecordForm
from core.tables import Column, Table
from procurement import evaluations
from procurement.intake.imports import service
from procurement.intake.imports.base import IMPORTERS, Applied
from procurement.intake.imports.incoming import sent_files
from procurement.intake.imports.job import forget_originals
from procurement.models.imports import ImportItem, ItemState
from procurement.records import access
from procurement.web.visits import RFP, Routes, Visit
from tco.problems import BadInput, Problem
from tco.words import say

routes = Routes(f"{RFP}imports/", "imports")
_COLUMNS = (
    Column(say("Files"), "name"),
    Column(say("State"), lambda batch: say("To review") if batch.waiting else batch.job.get_state_display()),
    Column(say("Found"), "found", numeric=True),
    Column(say("By"), "created_by__username", choice=True),
    Column(say("Sent"), "created_at"),
)


@routes.page("", "imports", sends=access.EDITORS)
def index(visit: Visit) -> HttpResponse:
    problems: tuple[Problem, ...] = ()
    rfp, text, apart = visit.rfp, visit.typed("text"), "by_subfolder" in visit.request.POST
    if visit.posting:
        try:
            sent = sent_files(visit.request)
            return visit.leave(to=service.start_import(visit.actor, rfp, sent, text, by_subfolder=apart))
        except BadInput as error:
            problems = error.problems
    rows = rfp.imports.select_related("job", "created_by").annotate(
        found=Count("items"), waiting=Count("items", filter=Q(items__state=ItemState.WAITING))
    )
    table = Table(visit.request, say("Imports"), rows.order_by("-id"), _COLUMNS)
    nouns = sorted(importer.noun for importer in IMPORTERS.values())
    return visit.page("imports/index.html", batches=table, problems=problems, text=text, nouns=nouns)


@routes.page("<int:item>/", "import")
def detail(visit: Visit) -> HttpResponse:
    batch = visit.row(visit.rfp.imports.select_related("job"))
    if batch.job.error:
        forget_originals()
    items = list(batch.items.defer("text", "preview", "hashes"))
    # An unread file's own page gives the cause.
    untold = batch.problems[sum("unread" in item.hints for item in items) :]
    if len(items) == 1 and items[0].state == ItemState.WAITING and not (untold or batch.skipped):
        return visit.leave(to=items[0])
    rows = [(row, IMPORTERS[row.kind].noun) for row in items]
    return visit.page("imports/detail.html", batch=batch, rows=rows)


@routes.page("items/<int:item>/", "import_item", sends=access.EDITORS)
def preview(visit: Visit) -> HttpResponse:
    row = visit.row(visit.rfp.import_items.defer("text"))
    importer, form = IMPORTERS[row.kind], None
    if row.state == ItemState.WAITING and access.role_in(visit.actor, visit.rfp) in access.EDITORS:
        if own := importer.page(visit, row):
            return own

        def save(answers: dict[str, Any], version: int) -> Applied:
            importer.check_typed(row, answers)
            return service.apply_item(visit.actor, row, answers)

        form = RecordForm(
            visit.request, importer.questions, importer.proposed(row), layout=importer.layout(row)
        )
        if applied := form.submit(save):
            return after_applying(visit, row, applied)
    return visit.page("imports/preview.html", item=row, importer=importer, form=form)


def after_applying(visit: Visit, item: ImportItem, applied: Applied) -> HttpResponse:
    """Back to the other things found while any waits; then on to what was made, or to the sheet."""
    if "sheet" in visit.request.GET:
        evaluations.keep_up(visit.actor, visit.rfp)
        return visit.leave(applied.message, reverse("procurement:sheet", args=[visit.pk]))
    others_wait = item.batch.items.filter(state=ItemState.WAITING).exists()
    return visit.leave(applied.message, item.batch if others_wait else applied.url)


@routes.button("items/<int:item>/discard/", "import_discard")
def discard(visit: Visit) -> HttpResponse:
    row = visit.row(visit.rfp.import_items.defer("text"))
    visit.attempt(lambda: service.discard_item(visit.actor, row), say("{0} is discarded.", row))
    return visit.leave(to=row.batch)
