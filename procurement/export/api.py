"""Flags, determinations and legal's papers. The facts behind a flag are the offer's `export` section."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from core.api import Pagination
from core.models import Role
from procurement.api.base import Endpoint, Json, one
from procurement.export import attestation, desk, service
from procurement.export.models import Determination, Paper
from procurement.export.standing import Standing, standings
from procurement.models import Offer
from procurement.views.common import uploads
from tco.problems import BadInput

_OBJECT = OpenApiTypes.OBJECT
_FILE = {"multipart/form-data": {"type": "object", "properties": {"file": {"format": "binary"}}}}


class _Export(Endpoint):
    def offer(self, *roles: str) -> Offer:
        return get_object_or_404(self.rfp(*roles).offers, key=self.kwargs["key"])

    def paper(self, *roles: str) -> Paper:
        return get_object_or_404(self.offer(*roles).papers, pk=self.kwargs["number"])

    def flags(self, found: list[Standing]) -> Response:
        paginator = Pagination()
        page: list[Standing] = paginator.paginate_queryset(found, self.request, self) or []
        return paginator.get_paginated_response([self.flag(standing) for standing in page])

    def flag(self, standing: Standing) -> Json:
        flags, url = standing.flags, self.url("determinations", standing.rfp.pk, standing.offer.key)
        return (
            desk.row(standing)
            | flags.decision.summary()
            | {
                "item": flags.item.dump(),
                "questions": flags.questions,
                "meta": {"version": standing.version, "determinations": url},
            }
        )

    def show(self, paper: Paper) -> Json:
        url = self.url("export_paper", self.kwargs["pk"], self.kwargs["key"], paper.pk)
        meta = {
            "kind": paper.kind,
            "version": paper.version,
            "url": url,
            "file": paper.file and f"{url}file/",
        }
        return {**paper.spec, "meta": meta}

    def upload(self) -> tuple[str, bytes]:
        if len(chosen := uploads(self.request, "file")) != 1:
            raise BadInput("file", "Send one file.")
        return chosen[0]


class Queue(_Export):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request) -> Response:
        return self.flags(desk.queue(self.actor))


class Calendar(_Export):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request) -> Response:
        return Response({"results": [event._asdict() for event in desk.calendar(desk.queue(self.actor))]})


class Flags(_Export):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        return self.flags(standings([self.rfp()]))


def _determination(row: Determination) -> Json:
    return {
        **row.spec,
        "place": row.place,
        "outcome": row.outcome,
        "revision": row.revision.number,
        "decided_by": row.decided_by_name,
        "decided_on": row.day,
        "reopened_because": row.reopening.cause if hasattr(row, "reopening") else None,
    }


class Determinations(_Export):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int, key: str) -> Response:
        rows = self.offer().determinations.select_related("reopening", "revision").order_by("-id")
        return self.page(rows, _determination)

    @extend_schema(request=_OBJECT, responses={201: _OBJECT})
    def post(self, request: Request, pk: int, key: str) -> Response:
        """`decision`, `reasons` and, if there are several, `place`. `If-Match` takes the flag's version."""
        offer = self.offer(Role.LEGAL)
        data, version = self.edit({}, 0)
        place = data.pop("place", None)
        return Response(_determination(service.determine(self.actor, offer, place, data, version)), 201)


class Papers(_Export):
    kind = ""

    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int, key: str) -> Response:
        return self.page(self.offer().papers.filter(kind=self.kind).select_related("file"), self.show)

    @extend_schema(request=_OBJECT, responses={201: _OBJECT})
    def post(self, request: Request, pk: int, key: str) -> Response:
        """A document comes as a form with `file` and `title`."""
        paper = Paper(offer=self.offer(Role.LEGAL), kind=self.kind)
        if self.kind != Paper.Kind.DOCUMENT:
            return one(self.show(service.save_paper(self.actor, paper, self.body())), 201)
        upload = self.upload()
        data = {"title": request.POST.get("title") or upload[0]}
        return one(self.show(service.save_paper(self.actor, paper, data, upload)), 201)


class PaperDetail(_Export):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int, key: str, number: int) -> Response:
        return one(self.show(self.paper()))

    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def put(self, request: Request, pk: int, key: str, number: int) -> Response:
        paper = self.paper(Role.LEGAL)
        data, version = self.edit(paper.spec, paper.version)
        return one(self.show(service.save_paper(self.actor, paper, data, version=version)))

    patch = put

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, key: str, number: int) -> Response:
        service.remove_paper(self.actor, self.paper(Role.LEGAL))
        return Response(status=204)


class PaperFile(_Export):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=OpenApiTypes.BINARY)
    def get(self, request: Request, pk: int, key: str, number: int) -> HttpResponse:
        if (file := self.paper().file) is None:
            raise Http404
        return files.download(file)

    @extend_schema(request=_FILE, responses=_OBJECT)
    def post(self, request: Request, pk: int, key: str, number: int) -> Response:
        paper = self.paper(Role.LEGAL)
        return one(self.show(service.save_paper(self.actor, paper, paper.spec, self.upload(), paper.version)))


class AttestationTemplate(_Export):
    @extend_schema(responses=OpenApiTypes.BINARY)
    def get(self, request: Request, pk: int, key: str) -> HttpResponse:
        return attestation.template_for(self.offer())


_offer = [
    path("determinations/", Determinations.as_view(), name="determinations"),
    *(path(f"{kind}s/", Papers.as_view(kind=kind), name=f"export_{kind}s") for kind in service.PAPERS),
    path("papers/<int:number>/", PaperDetail.as_view(), name="export_paper"),
    path("papers/<int:number>/file/", PaperFile.as_view(), name="export_paper_file"),
    path("attestation-template/", AttestationTemplate.as_view(), name="export_template"),
]
urlpatterns = [
    path("legal/queue/", Queue.as_view(), name="legal_queue"),
    path("legal/calendar/", Calendar.as_view(), name="legal_calendar"),
    path("rfps/<int:pk>/export-flags/", Flags.as_view(), name="export_flags"),
    path("rfps/<int:pk>/offers/<str:key>/export/", include(_offer)),
]
