from datetime import datetime
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from core.api import jobs
from core.api.endpoint import Json
from core.api.shapes import FILE, Page, describe, shape
from core.forms.kinds import asked_in
from procurement.tender.audit import archive, trail
from procurement.web.api import RFP, Endpoint

ArchiveShown = shape("Archive", created_at=datetime, sha256=str, url=str)


Event = shape(
    "Event", id=int, created_at=datetime, actor_name=str, action=str, subject=str, before=Any, after=Any
)


class Events(Endpoint, at=f"{RFP}audit/", name="audit"):
    query = tuple(trail.Filters.model_fields)

    @describe(Page(Event))
    def get(self, pk: int) -> object:
        return trail.events(self.actor, self.rfp(), asked_in(trail.Filters, self.request.query_params))


class EventsCsv(Endpoint, at=f"{RFP}audit/csv/", name="audit_csv"):
    query = Events.query

    @describe(FILE)
    def get(self, pk: int) -> HttpResponse:
        rfp, filters = self.rfp(), asked_in(trail.Filters, self.request.query_params)
        return trail.export(self.actor, rfp, trail.events(self.actor, rfp, filters).reverse(), filters.dump())


class Archives(Endpoint, at=f"{RFP}archives/", name="archives"):
    @describe(Page(ArchiveShown))
    def get(self, pk: int) -> object:
        return [
            {"created_at": row.created_at, "sha256": row.file.sha256, "url": self.url("archive", pk, row.pk)}
            for row in self.rfp().archives.select_related("file")
        ]

    @describe(jobs.JobShown, 202)
    def post(self, pk: int) -> Json:
        """Have a new archive made."""
        return jobs.accepted(self, archive.request(self.actor, self.rfp()))


class ArchiveFile(Endpoint, at=f"{RFP}archives/<int:item>/", name="archive"):
    @describe(FILE)
    def get(self, pk: int, item: int) -> object:
        return get_object_or_404(self.rfp().archives, pk=item).file
