from datetime import datetime

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from core.api import jobs
from core.api.shapes import FILE, Page, describe, shape
from core.models import AuditEvent
from procurement.tender.audit import archive, trail
from procurement.web.api import Endpoint

ArchiveShown = shape("Archive", created_at=datetime, sha256=str, url=str)


class EventSerializer(serializers.ModelSerializer[AuditEvent]):
    before = serializers.JSONField()
    after = serializers.JSONField()

    class Meta:
        model = AuditEvent
        fields = ["id", "created_at", "actor_name", "action", "subject", "before", "after"]


class Events(Endpoint):
    query = tuple(trail.Filters.model_fields)

    @describe(Page(EventSerializer))
    def get(self, request: Request, pk: int) -> Response:
        found = trail.events(self.actor, self.rfp(), trail.Filters.of(request.query_params))
        return self.page(found, lambda event: EventSerializer(event).data)


class EventsCsv(Endpoint):
    query = Events.query

    @describe(FILE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        rfp, filters = self.rfp(), trail.Filters.of(request.query_params)
        return trail.export(self.actor, rfp, trail.events(self.actor, rfp, filters).reverse(), filters.dump())


class Archives(Endpoint):
    @describe(Page(ArchiveShown))
    def get(self, request: Request, pk: int) -> Response:
        return self.page(
            self.rfp().archives.select_related("file"),
            lambda row: {
                "created_at": row.created_at,
                "sha256": row.file.sha256,
                "url": self.url("archive", pk, row.pk),
            },
        )

    @describe(jobs.JobShown, 202)
    def post(self, request: Request, pk: int) -> Response:
        """Have a new archive made."""
        return jobs.accepted(self, archive.request(self.actor, self.rfp()))


class ArchiveFile(Endpoint):
    @describe(FILE)
    def get(self, request: Request, pk: int, item: int) -> HttpResponse:
        return files.download(get_object_or_404(self.rfp().archives, pk=item).file)


urlpatterns = [
    path("rfps/<int:pk>/audit/", Events.as_view(), name="audit"),
    path("rfps/<int:pk>/audit/csv/", EventsCsv.as_view(), name="audit_csv"),
    path("rfps/<int:pk>/archives/", Archives.as_view(), name="archives"),
    path("rfps/<int:pk>/archives/<int:item>/", ArchiveFile.as_view(), name="archive"),
]
