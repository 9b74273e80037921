from datetime import datetime
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from pydantic import Field

from core.api import filters, jobs
from core.api.endpoint import Json
from core.api.shapes import Link, Page, describe, list_of, shape, shown
from core.forms.kinds import File
from core.models import JobState
from procurement.intake.imports import service
from procurement.intake.imports.base import IMPORTERS
from procurement.intake.imports.incoming import sent_files
from procurement.intake.imports.job import cancel_import, forget_originals
from procurement.models.imports import Import, ImportItem, ItemState
from procurement.records.access import EDITORS
from procurement.web.api import RFP, Endpoint
from tco.problems import BadInput

Item = shape(
    "ImportItem",
    id=int,
    name=str,
    kind=str,
    format=str,
    sha256=str,
    summary=Any,
    warnings=list[Any],
    state=ItemState,
    outcome=str,
    meta=Link,
)
ItemPreview = shape("ImportPreview", Item, files=Any, preview=Any, questions=list[str], proposed=Json)
ImportShown = shape(
    "Import",
    id=int,
    name=str,
    problems=list[Any],
    skipped=Any,
    created_at=datetime,
    **jobs.PROGRESS,
    items=list_of(Item),
    meta=shape("ImportLinks", url=str, job=str),
)
Pasted = shape("PastedText", text=str)


Upload = shape(
    "Upload",
    files=(list[File], None),
    paths=(list[str], Field(None, description="Each file's path in its folder.")),
    text=(str, Field(None, description="Pasted text, read as one more file.")),
    by_subfolder=(bool, Field(False, description="Join only files of the same subfolder.")),
)


class ImportEndpoint(Endpoint):
    def batches(self, *roles: str) -> QuerySet[Import]:
        items = Prefetch("items", ImportItem.objects.defer("text", "preview", "hints", "hashes"))
        return self.rfp(*roles).imports.select_related("job").prefetch_related(items)

    def item(self, *roles: str) -> ImportItem:
        return get_object_or_404(self.rfp(*roles).import_items.defer("text"), pk=self.kwargs["item"])

    def show(self, batch: Import) -> Json:
        meta = {"url": self.url("import", batch.rfp_id, batch.pk), "job": self.link("api-job", batch.job_id)}
        items = [self.show_item(item) for item in batch.items.all()]
        return shown(ImportShown, batch, **jobs.progress_of(batch.job), items=items, meta=meta)

    def show_item(self, item: ImportItem) -> Json:
        url = self.url("import_item", item.rfp_id, item.pk)
        return shown(Item, item, meta={"url": url, "outcome_page": item.outcome_url or None})


class ImportList(ImportEndpoint, at=f"{RFP}imports/", name="imports"):
    filters = {"state": filters.choice("job__state", JobState.values)}

    @describe(Page(ImportShown))
    def get(self, pk: int) -> Json:
        return self.page(self.batches(), self.show)

    @describe(ImportShown, 202, takes=Pasted, form=Upload)
    def post(self, pk: int) -> Json:
        """Send files or text. They are read in a job: follow `meta.url` until `state` is `done`."""
        rfp, is_json = self.rfp(*EDITORS), self.request.content_type.startswith("application/json")
        body = self.body() if is_json else self.request.POST
        apart = Upload.load({"by_subfolder": body.get("by_subfolder") or False}).by_subfolder
        if not isinstance(text := body.get("text", ""), str):
            raise BadInput("text", "Must be text.")
        files = [] if is_json else sent_files(self.request)
        return self.show(service.start_import(self.actor, rfp, files, text, by_subfolder=apart))


class ImportDetail(ImportEndpoint, at=f"{RFP}imports/<int:item>/", name="import"):
    @describe(ImportShown)
    def get(self, pk: int, item: int) -> Json:
        batch = get_object_or_404(self.batches(), pk=item)
        if batch.job.error:
            forget_originals()
        return self.show(batch)


class ImportCancel(ImportEndpoint, at=f"{RFP}imports/<int:item>/cancel/", name="import_cancel"):
    @describe(ImportShown)
    def post(self, pk: int, item: int) -> Json:
        batch = get_object_or_404(self.batches(*EDITORS), pk=item)
        cancel_import(self.actor, batch)
        return self.show(batch)


def _proposed(item: ImportItem) -> Json:
    return IMPORTERS[item.kind].proposed(item) if item.state == ItemState.WAITING else {}


class ItemDetail(ImportEndpoint, at=f"{RFP}imports/items/<int:item>/", name="import_item"):
    @describe(ItemPreview)
    def get(self, pk: int, item: int) -> Json:
        """The preview, the names of the questions, and the proposed answers."""
        row = self.item()
        asked = {"questions": list(IMPORTERS[row.kind].questions.model_fields), "proposed": _proposed(row)}
        return self.show_item(row) | {"files": row.hashes, "preview": row.preview, **asked}

    @describe()
    def delete(self, pk: int, item: int) -> None:
        service.discard_item(self.actor, self.item(*EDITORS))


class ItemApply(ImportEndpoint, at=f"{RFP}imports/items/<int:item>/apply/", name="import_apply"):
    @describe(Item, takes=Json)
    def post(self, pk: int, item: int) -> Json:
        """The body holds the answers. A question left out takes its proposed answer."""
        row = self.item(*EDITORS)
        service.apply_item(self.actor, row, _proposed(row) | (self.body() if self.request.data else {}))
        return self.show_item(row)
