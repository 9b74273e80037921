from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from core.models import AuditEvent
from procurement.api.base import Endpoint
from procurement.audit import archive, trail

_FILTERS = [OpenApiParameter(name) for name in trail.Filters.model_fields]


class EventSerializer(serializers.ModelSerializer[AuditEvent]):
    class Meta:
        model = AuditEvent
        fields = ["id", "created_at", "actor_name", "action", "subject", "before", "after"]


class Events(Endpoint):
    @extend_schema(parameters=_FILTERS, responses=EventSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        found = trail.events(self.actor, self.rfp(), trail.Filters.of(request.query_params))
        return self.page(found, lambda event: EventSerializer(event).data)


class EventsCsv(Endpoint):
    @extend_schema(parameters=_FILTERS, responses=OpenApiTypes.BINARY)
    def get(self, request: Request, pk: int) -> HttpResponse:
        content = trail.export(self.actor, self.rfp(), trail.Filters.of(request.query_params))
        return files.attachment(content, f"audit-{pk}.csv", "text/csv; charset=utf-8")


class Archives(Endpoint):
    @extend_schema(operation_id="archives_list", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        rfp = self.rfp(*archive.ARCHIVISTS)
        job = archive.latest_job(rfp)
        results = [
            {"created_at": row.created_at, "sha256": row.file.sha256, "url": self.url("archive", pk, row.pk)}
            for row in rfp.archives.select_related("file")
        ]
        return Response({"state": job and job.state, "error": job and job.error, "results": results})

    @extend_schema(request=None, responses={202: OpenApiTypes.OBJECT})
    def post(self, request: Request, pk: int) -> Response:
        """Have a new archive made."""
        return Response({"state": archive.request(self.actor, self.rfp()).state}, 202)


class ArchiveFile(Endpoint):
    @extend_schema(responses=OpenApiTypes.BINARY)
    def get(self, request: Request, pk: int, item: int) -> HttpResponse:
        return files.download(get_object_or_404(self.rfp(*archive.ARCHIVISTS).archives, pk=item).file)


urlpatterns = [
    path("rfps/<int:pk>/audit/", Events.as_view(), name="audit"),
    path("rfps/<int:pk>/audit/csv/", EventsCsv.as_view(), name="audit_csv"),
    path("rfps/<int:pk>/archives/", Archives.as_view(), name="archives"),
    path("rfps/<int:pk>/archives/<int:item>/", ArchiveFile.as_view(), name="archive"),
]
