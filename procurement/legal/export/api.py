"""Flags, determinations and legal's papers. The facts behind a flag are the offer's `export` section."""

from datetime import date
from functools import cached_property, reduce
from operator import or_
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from rest_framework.parsers import MultiPartParser

from core.api.endpoint import Json
from core.api.shapes import FILE, Meta, OneFile, Open, Page, describe, shape
from core.models import Role
from procurement.legal.export import desk, licences, record, service
from procurement.legal.export.papers import Papers as Held
from procurement.legal.export.papers import papers_in
from procurement.legal.export.standing import Standing, standings
from procurement.models.export import Determination, Paper
from procurement.web.api import OFFER, RFP, Endpoint, urlpatterns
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
AnyPaper = reduce(or_, service.PAPERS.values())
AnyPaperShown = reduce(
    or_, (shape(f"{one.__name__}Shown", one, meta=_Meta) for one in service.PAPERS.values())
)
DueDate = shape("DueDate", day=date, text=str, note=str, url=str)


class _Export(Endpoint):
    @cached_property
    def papers(self) -> dict[int, Held]:
        return papers_in([self.kwargs["pk"]])

    def paper(self, *roles: str) -> Paper:
        return get_object_or_404(self.offer(*roles).papers, pk=self.kwargs["number"])

    def flags(self, found: list[Standing]) -> Json:
        """`status`, `outcome` and `country` narrow the list."""
        asked = {name: text for name in self.query if (text := self.request.query_params.get(name))}
        kept = [each for each in found if not asked or asked.items() <= record.row(each).items()]
        return self.page(kept, self.flag)

    def flag(self, standing: Standing) -> Json:
        flags, url = standing.flags, self.url("determinations", standing.rfp.pk, standing.offer.key)
        meta = {"version": standing.version, "determinations": url}
        more = {"item": flags.item.dump(), "questions": flags.questions, "meta": meta}
        return record.row(standing) | flags.decision.summary() | more

    def show(self, paper: Paper) -> Json:
        url = self.url("export_paper", self.kwargs["pk"], self.kwargs["key"], paper.pk)
        file = paper.file_id and f"{url}file/"
        meta: Json = {"kind": paper.kind, "version": paper.data_version, "url": url, "file": file}
        if paper.licence:
            held, today = self.papers[paper.offer_id], timezone.localdate()
            terms, steps = held.licences[paper.licence.pk], licences.life(paper.licence.events.all(), today)
            meta |= {
                "stage": terms.stage_on(today),
                "drawn": terms.drawn + held.awarded[paper.licence.pk],
                "history": [{"step": s.kind, "on": s.day, "by": s.author, "terms": s.spec} for s in steps],
            }
        return {**paper.data, "meta": meta}

    def upload(self) -> tuple[str, bytes]:
        if len(chosen := uploads(self.request, "file")) != 1:
            raise BadInput("file", "Send one file.")
        return chosen[0]


class Queue(_Export, at="legal/queue/", name="legal_queue"):
    query = ("status", "outcome", "country")

    @describe(Page(Flag))
    def get(self) -> Json:
        return self.flags(desk.queue(self.actor))


class QueueCsv(Endpoint, at="legal/queue/csv/", name="legal_queue_csv"):
    @describe(FILE)
    def get(self) -> HttpResponse:
        return record.download(self.actor)


class Calendar(_Export, at="legal/calendar/", name="legal_calendar"):
    @describe(Page(DueDate))
    def get(self) -> object:
        return desk.calendar(desk.queue(self.actor))


class Flags(_Export, at=f"{RFP}export-flags/", name="export_flags"):
    query = Queue.query

    @describe(Page(Flag))
    def get(self, pk: int) -> Json:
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


class Determinations(_Export, at=f"{OFFER}export/determinations/", name="determinations"):
    @describe(Page(Decided))
    def get(self, pk: int, key: str) -> Json:
        return self.page(service.history_of(self.offer()), _determination)

    @describe(Decided, 201, takes=Deciding)
    def post(self, pk: int, key: str) -> Json:
        """`decision`, `reasons` and, if there are several, `place`. `If-Match` takes the flag's version."""
        offer = self.offer(Role.LEGAL)
        data, version = self.body(), self.expected()
        place = data.pop("place", None)
        return _determination(service.determine(self.actor, offer, place, data, version))


class Papers(_Export):
    kind = ""

    @describe(Page(AnyPaperShown))
    def get(self, pk: int, key: str) -> Json:
        return self.page(
            self.offer().papers.filter(kind=self.kind).prefetch_related("licence__events"), self.show
        )

    @describe(AnyPaperShown, 201, takes=AnyPaper, form=shape("PaperFile", OneFile, title=(str, None)))
    def post(self, pk: int, key: str) -> Json:
        """A document comes as a form with `file` and `title`."""
        paper = Paper(offer=self.offer(Role.LEGAL), kind=self.kind)
        if self.kind != Paper.Kind.DOCUMENT:
            return self.show(service.save_paper(self.actor, paper, self.body()))
        upload = self.upload()
        data = {"title": self.request.POST.get("title") or upload[0]}
        return self.show(service.save_paper(self.actor, paper, data, upload))


urlpatterns.extend(
    path(f"{OFFER}export/{kind}s/", Papers.as_view(kind=kind), name=f"export_{kind}s")
    for kind in service.PAPERS
)


class UseLicence(_Export, at=f"{OFFER}export/licences/use/", name="export_licence_use"):
    @describe(AnyPaperShown, 201, takes=shape("UsingLicence", recorded=str))
    def post(self, pk: int, key: str) -> Json:
        """`recorded` is the number of a licence that another offer uses. They then share its quantity."""
        offer = self.offer(Role.LEGAL)
        number = str(self.body().get("recorded", ""))
        return self.show(service.use_licence(self.actor, offer, number))


class PaperDetail(_Export, at=f"{OFFER}export/papers/<int:number>/", name="export_paper"):
    @describe(AnyPaperShown)
    def get(self, pk: int, key: str, number: int) -> Json:
        return self.show(self.paper())

    @describe(AnyPaperShown, takes=AnyPaper)
    def put(self, pk: int, key: str, number: int) -> Json:
        paper = self.paper(Role.LEGAL)
        data, version = self.edit(paper.data, paper.data_version)
        return self.show(service.save_paper(self.actor, paper, data, version=version))

    patch = put

    @describe()
    def delete(self, pk: int, key: str, number: int) -> None:
        service.remove_paper(self.actor, self.paper(Role.LEGAL))


class PaperFile(_Export, at=f"{OFFER}export/papers/<int:number>/file/", name="export_paper_file"):
    parser_classes = [MultiPartParser]

    @describe(FILE)
    def get(self, pk: int, key: str, number: int) -> object:
        return self.paper().file

    @describe(AnyPaperShown, form=OneFile)
    def post(self, pk: int, key: str, number: int) -> Json:
        paper = self.paper(Role.LEGAL)
        return self.show(service.save_paper(self.actor, paper, paper.data, self.upload(), paper.data_version))


class AttestationTemplate(_Export, at=f"{OFFER}export/attestation-template/", name="export_template"):
    @describe(FILE)
    def get(self, pk: int, key: str) -> HttpResponse:
        return record.attestation_for(self.offer())
