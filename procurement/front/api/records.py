"""Sites, workloads and offers."""

from dataclasses import asdict
from datetime import datetime
from functools import reduce
from operator import or_
from typing import get_args

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response

from core.api import filters
from core.api.endpoint import Json, one
from core.api.shapes import Page, describe, shape
from core.forms.changes import Change
from core.forms.versions import revision_changes
from procurement.intake.receipts.rounds import authorship, vendors_revisions
from procurement.models import OfferRevision, Part, Site, Workload
from procurement.models.vendors import BidUse
from procurement.records import offers, parts, queries
from procurement.records.access import EDITORS
from procurement.web.api import Endpoint
from procurement.web.shown import OfferEndpoint, OfferShown, RecordMeta
from tco import case

SiteShown = shape("SiteShown", case.Site, meta=RecordMeta)
WorkloadShown = reduce(
    or_, (shape(f"{kind.__name__}Shown", kind, meta=RecordMeta) for kind in case.WORKLOADS.values())
)
AnyWorkload = reduce(or_, case.WORKLOADS.values())
Revision = shape(
    "OfferRevision",
    case.Offer,
    meta=shape(
        "RevisionMeta",
        version=int,
        author=str,
        created_at=datetime,
        changes=list[Change],
        changed_by=str,
        receipt=str | None,
        corrections=list[Change],
    ),
)


class _PartEndpoint(Endpoint):
    model: type[Part] = Site

    def part(self, *roles: str) -> Part:
        return get_object_or_404(self.model, rfp=self.rfp(*roles), key=self.kwargs["key"])

    def show(self, part: Part) -> Json:
        meta = {"url": self.url(part.noun, part.rfp_id, part.key), "version": part.version}
        return {**part.spec, "meta": meta | {"queries": queries.about_part(part)}}


class PartList(_PartEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.model._default_manager.filter(rfp=self.rfp()), self.show)

    def post(self, request: Request, pk: int) -> Response:
        return one(self.show(parts.add_part(self.actor, self.rfp(*EDITORS), self.model, self.body())), 201)


class PartDetail(_PartEndpoint):
    def get(self, request: Request, pk: int, key: str) -> Response:
        return one(self.show(self.part()))

    def put(self, request: Request, pk: int, key: str) -> Response:
        part = self.part(*EDITORS)
        return one(self.show(parts.update_part(self.actor, part, *self.edit(part.spec, part.version))))

    patch = put

    def delete(self, request: Request, pk: int, key: str) -> Response:
        parts.remove_part(self.actor, self.part())
        return Response(status=204)


@extend_schema_view(get=describe(Page(SiteShown)), post=describe(SiteShown, 201, takes=case.Site))
class SiteList(PartList):
    filters = {"country": filters.exact("spec__country")}


@extend_schema_view(
    get=describe(SiteShown),
    put=describe(SiteShown, takes=case.Site),
    patch=describe(SiteShown),
    delete=describe(),
)
class SiteDetail(PartDetail):
    """A site cannot be removed while an offer refers to it."""


@extend_schema_view(get=describe(Page(WorkloadShown)), post=describe(WorkloadShown, 201, takes=AnyWorkload))
class WorkloadList(PartList):
    model = Workload
    filters = {"kind": filters.choice("spec__kind", case.WORKLOADS)}


@extend_schema_view(
    get=describe(WorkloadShown),
    put=describe(WorkloadShown, takes=AnyWorkload),
    patch=describe(WorkloadShown),
    delete=describe(),
)
class WorkloadDetail(PartDetail):
    model = Workload


class OfferList(OfferEndpoint):
    filters = {
        "vendor": filters.contains("current__spec__vendor"),
        "kind": filters.choice("current__spec__kind", get_args(case.Offer.model_fields["kind"].annotation)),
        "site": filters.exact("current__spec__site"),
        "withdrawn": filters.flag("withdrawn"),
    }

    @describe(Page(OfferShown))
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.rfp().offers.all(), self.show)

    @describe(OfferShown, 201, takes=case.Offer)
    def post(self, request: Request, pk: int) -> Response:
        return one(self.show(offers.add_offer(self.actor, self.rfp(*EDITORS), self.body())), 201)


class OfferDetail(OfferEndpoint):
    @describe(OfferShown)
    def get(self, request: Request, pk: int, key: str) -> Response:
        return one(self.show(self.offer()))

    @describe(OfferShown, takes=case.Offer)
    def put(self, request: Request, pk: int, key: str) -> Response:
        offer = self.offer(*EDITORS)
        return one(self.show(offers.edit_offer(self.actor, offer, *self.edit(offer.spec, offer.version))))

    patch = put

    @describe()
    def delete(self, request: Request, pk: int, key: str) -> Response:
        """Withdraws the offer. It is kept, and left out of evaluations."""
        offers.set_withdrawn(self.actor, self.offer(), True)
        return Response(status=204)


class OfferRestore(OfferEndpoint):
    @describe(OfferShown)
    def post(self, request: Request, pk: int, key: str) -> Response:
        return one(self.show(offers.set_withdrawn(self.actor, self.offer(), False)))


class OfferRevisions(OfferEndpoint):
    @describe(Page(Revision))
    def get(self, request: Request, pk: int, key: str) -> Response:
        offer = self.offer()
        specs, currency = {each.number: each.spec for each in offer.revisions.all()}, offer.rfp.currency
        revisions = offer.revisions.select_related("author")
        uses = vendors_revisions(offer.rfp)
        return self.page(
            revisions, lambda one: _revision(one, specs.get(one.number - 1), uses.get(one.pk), currency)
        )


def _revision(revision: OfferRevision, before: Json | None, use: BidUse | None, currency: str) -> Json:
    meta = {"version": revision.number, "author": revision.author.username, "created_at": revision.created_at}
    meta |= authorship(revision, use, currency)
    changes = revision_changes(before, revision.spec, currency) if before else []
    return {**revision.spec, "meta": meta | {"changes": [asdict(change) for change in changes]}}
