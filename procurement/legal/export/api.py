"""Flags, determinations and legal's papers. The facts behind a flag are the offer's `export` section."""

from datetime import date
from functools import cached_property, reduce
from operator import or_
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from django.utils import timezone
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from core.api.endpoint import Json, one
from core.api.shapes import FILE, Meta, Open, Page, describe, shape
from core.models import Role
from procurement.legal.export import attestation, desk, licences, record, service, views
from procurement.legal.export.papers import Papers as Held
from procurement.legal.export.papers import papers_in
from procurement.legal.export.standing import Standing, standings
from procurement.models.export import Determination, Paper
from procurement.web.api import Endpoint
from procurement.web.pages import uploads
from tco.case.export import Ruling
from tco.problems import BadInput

Flag = shape(
    "ExportFlag",
    Open,
    rfp=str,
    offer=str,
    vendor=str,
    place=str,
    outcome=str,
    status=str,
    item=Json,
    questions=Any,
    meta=shape("FlagMeta", version=int, determinations=str),
)
Deciding = shape("Deciding", Ruling, place=(str, None))
Decided = shape(
    "DeterminationShown",
    Ruling,
    place=str,
    outcome=str,
    revision=int,
    decided_by=str,
    decided_on=date,
    reopened_because=str | None,
    relies_on=list[Json],
)
_Meta = shape(
    "PaperMeta",
    Meta,
    kind=Paper.Kind,
    file=str | None,
    stage=(str, None),
    drawn=(int, None),
    history=(list[Json], None),
)
_SHOWN = {
    kind: shape(f"{record.__name__}Shown", record, meta=_Meta) for kind, record in service.PAPERS.items()
}
AnyPaper, AnyPaperShown = reduce(or_, service.PAPERS.values()), reduce(or_, _SHOWN.values())
DueDate = shape("DueDate", day=date, text=str, note=str, url=str)


class _Export(Endpoint):
    @cached_property
    def papers(self) -> dict[int, Held]:
        return papers_in([self.kwargs["pk"]])

    def paper(self, *roles: str) -> Paper:
        return get_object_or_404(self.offer(*roles).papers, pk=self.kwargs["number"])

    def flags(self, found: list[Standing]) -> Response:
        """`status`, `outcome` and `country` narrow the list."""
        asked = {
            name: text for name, text in self.request.query_params.items() if name in self.query and text
        }
        kept = [each for each in found if not asked or asked.items() <= record.row(each).items()]
        return self.page(kept, self.flag)

    def flag(self, standing: Standing) -> Json:
        flags, url = standing.flags, self.url("determinations", standing.rfp.pk, standing.offer.key)
        return (
            record.row(standing)
            | flags.decision.summary()
            | {
                "item": flags.item.dump(),
                "questions": flags.questions,
                "meta": {"version": standing.version, "determinations": url},
            }
        )

    def show(self, paper: Paper) -> Json:
        url = self.url("export_paper", self.kwargs["pk"], self.kwargs["key"], paper.pk)
        meta: Json = {
            "kind": paper.kind,
            "version": paper.data_version,
            "url": url,
            "file": paper.file_id and f"{url}file/",
        }
        if paper.licence:
            held, today = self.papers[paper.offer_id], timezone.localdate()
            terms, steps = (
                held.licences[paper.licence.pk],
                licences.life(list(paper.licence.events.all()), today),
            )
            meta |= {
                "stage": terms.stage_on(today),
                "drawn": terms.drawn + held.awarded[paper.licence.pk],
                "history": [
                    {"step": s.label.lower(), "on": s.day, "by": s.author, "terms": s.spec} for s in steps
                ],
            }
        return {**paper.data, "meta": meta}

    def upload(self) -> tuple[str, bytes]:
        if len(chosen := uploads(self.request, "file")) != 1:
            raise BadInput("file", "Send one file.")
        return chosen[0]


class Queue(_Export):
    query = ("status", "outcome", "country")

    @describe(Page(Flag))
    def get(self, request: Request) -> Response:
        return self.flags(desk.queue(self.actor))


class QueueCsv(Endpoint):
    @describe(FILE)
    def get(self, request: Request) -> HttpResponse:
        return views.queue_csv(request)


class Calendar(_Export):
    @describe(Page(DueDate))
    def get(self, request: Request) -> Response:
        return self.page(desk.calendar(desk.queue(self.actor)), desk.Event._asdict)


class Flags(_Export):
    query = Queue.query

    @describe(Page(Flag))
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
        "relies_on": [{"paper": each.paper_id, **each.spec} for each in row.reliances.all()],
    }


class Determinations(_Export):
    @describe(Page(Decided))
    def get(self, request: Request, pk: int, key: str) -> Response:
        rows = self.offer().determinations.select_related("reopening", "revision").order_by("-id")
        return self.page(rows.prefetch_related("reliances"), _determination)

    @describe(Decided, 201, takes=Deciding)
    def post(self, request: Request, pk: int, key: str) -> Response:
        """`decision`, `reasons` and, if there are several, `place`. `If-Match` takes the flag's version."""
        offer = self.offer(Role.LEGAL)
        data, version = self.body(), self.expected()
        place = data.pop("place", None)
        return Response(_determination(service.determine(self.actor, offer, place, data, version)), 201)


class Papers(_Export):
    kind = ""

    @describe(Page(AnyPaperShown))
    def get(self, request: Request, pk: int, key: str) -> Response:
        return self.page(
            self.offer().papers.filter(kind=self.kind).prefetch_related("licence__events"), self.show
        )

    @describe(AnyPaperShown, 201, takes=AnyPaper, form={"file": FILE, "title": {"type": "string"}})
    def post(self, request: Request, pk: int, key: str) -> Response:
        """A document comes as a form with `file` and `title`."""
        paper = Paper(offer=self.offer(Role.LEGAL), kind=self.kind)
        if self.kind != Paper.Kind.DOCUMENT:
            return one(self.show(service.save_paper(self.actor, paper, self.body())), 201)
        upload = self.upload()
        data = {"title": request.POST.get("title") or upload[0]}
        return one(self.show(service.save_paper(self.actor, paper, data, upload)), 201)


class UseLicence(_Export):
    @describe(AnyPaperShown, 201, takes=shape("UsingLicence", recorded=str))
    def post(self, request: Request, pk: int, key: str) -> Response:
        """`recorded` is the number of a licence that another offer uses. They then share its quantity."""
        offer = self.offer(Role.LEGAL)
        number = str(self.body().get("recorded", ""))
        return one(self.show(service.use_licence(self.actor, offer, number)), 201)


class PaperDetail(_Export):
    @describe(AnyPaperShown)
    def get(self, request: Request, pk: int, key: str, number: int) -> Response:
        return one(self.show(self.paper()))

    @describe(AnyPaperShown, takes=AnyPaper)
    def put(self, request: Request, pk: int, key: str, number: int) -> Response:
        paper = self.paper(Role.LEGAL)
        data, version = self.edit(paper.data, paper.data_version)
        return one(self.show(service.save_paper(self.actor, paper, data, version=version)))

    patch = put

    @describe()
    def delete(self, request: Request, pk: int, key: str, number: int) -> Response:
        service.remove_paper(self.actor, self.paper(Role.LEGAL))
        return Response(status=204)


class PaperFile(_Export):
    parser_classes = [MultiPartParser]

    @describe(FILE)
    def get(self, request: Request, pk: int, key: str, number: int) -> HttpResponse:
        if (file := self.paper().file) is None:
            raise Http404
        return files.download(file)

    @describe(AnyPaperShown, form={"file": FILE})
    def post(self, request: Request, pk: int, key: str, number: int) -> Response:
        paper = self.paper(Role.LEGAL)
        return one(
            self.show(service.save_paper(self.actor, paper, paper.data, self.upload(), paper.data_version))
        )


class AttestationTemplate(_Export):
    @describe(FILE)
    def get(self, request: Request, pk: int, key: str) -> HttpResponse:
        return attestation.template_for(self.offer())


_offer = [
    path("determinations/", Determinations.as_view(), name="determinations"),
    *(path(f"{kind}s/", Papers.as_view(kind=kind), name=f"export_{kind}s") for kind in service.PAPERS),
    path("licences/use/", UseLicence.as_view(), name="export_licence_use"),
    path("papers/<int:number>/", PaperDetail.as_view(), name="export_paper"),
    path("papers/<int:number>/file/", PaperFile.as_view(), name="export_paper_file"),
    path("attestation-template/", AttestationTemplate.as_view(), name="export_template"),
]
urlpatterns = [
    path("legal/queue/", Queue.as_view(), name="legal_queue"),
    path("legal/queue/csv/", QueueCsv.as_view(), name="legal_queue_csv"),
    path("legal/calendar/", Calendar.as_view(), name="legal_calendar"),
    path("rfps/<int:pk>/export-flags/", Flags.as_view(), name="export_flags"),
    path("rfps/<int:pk>/offers/<str:key>/export/", include(_offer)),
]
