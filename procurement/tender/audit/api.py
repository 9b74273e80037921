from datetime import datetime
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from core.api import jobs
from core.api.endpoint import Json
from core.api.shapes import FILE, Page, describe, shape
from core.forms.kinds import asked_in
from procurement.tender.audit import archive, trail
from procurement.web.api import Endpoint

ArchiveShown = shape("Archive", created_at=datetime, sha256=str, url=str)


Event = shape(
    "Event", id=int, created_at=datetime, actor_name=str, action=str, subject=str, before=Any, after=Any
)


class Events(Endpoint):
    query = tuple(trail.Filters.model_fields)

    @describe(Page(Event))
    def get(self, pk: int) -> object:
        return trail.events(self.actor, self.rfp(), asked_in(trail.Filters, self.request.query_params))


class EventsCsv(Endpoint):
    query = Events.query

    @describe(FILE)
    def get(self, pk: int) -> HttpResponse:
        rfp, filters = self.rfp(), asked_in(trail.Filters, self.request.query_params)
        return trail.export(self.actor, rfp, trail.events(self.actor, rfp, filters).reverse(), filters.dump())


class Archives(Endpoint):
    @describe(Page(ArchiveShown))
    def get(self, pk: int) -> Json:
        return self.page(
            self.rfp().archives.select_related("file"),
            lambda row: {
                "created_at": row.created_at,
                "sha256": row.file.sha256,
                "url": self.url("archive", pk, row.pk),
            },
        )

    @describe(jobs.JobShown, 202)
    def post(self, pk: int) -> Json:
        """Have a new archive made."""
        return jobs.accepted(self, archive.request(self.actor, self.rfp()))


class ArchiveFile(Endpoint):
    @describe(FILE)
    def get(self, pk: int, item: int) -> object:
        return get_object_or_404(self.rfp().archives, pk=item).file


urlpatterns = [
    path("rfps/<int:pk>/audit/", Events.as_view(), name="audit"),
    path("rfps/<int:pk>/audit/csv/", EventsCsv.as_view(), name="audit_csv"),
    path("rfps/<int:pk>/archives/", Archives.as_view(), name="archives"),
    path("rfps/<int:pk>/archives/<int:item>/", ArchiveFile.as_view(), name="archive"),
]
