"""Sites, workloads and offers."""

from dataclasses import asdict
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, get_args

from django.shortcuts import get_object_or_404

from core.api import filters
from core.api.endpoint import Json
from core.api.shapes import Page, describe, shape
from core.forms.changes import Change
from core.forms.versions import revision_changes
from procurement.intake.receipts.rounds import authorship, vendors_revisions
from procurement.models import OfferRevision, Part, Site, Workload
from procurement.records import offers, parts
from procurement.records.access import EDITORS
from procurement.web.api import OFFER, RFP, Endpoint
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
        return {**part.spec, "meta": meta | {"queries": parts.queries_about(part)}}


def _declare(kind: type[Part], answer: Any, record: Any, /, **offered: filters.Filter) -> None:
    class PartList(_PartEndpoint, at=f"{RFP}{kind.section}/", name=kind.section):
        model, filters = kind, offered

        @describe(Page(answer))
        def get(self, pk: int) -> Json:
            return self.page(kind._default_manager.filter(rfp=self.rfp()), self.show)

        @describe(answer, 201, takes=record)
        def post(self, pk: int) -> Json:
            return self.show(parts.add_part(self.actor, self.rfp(*EDITORS), kind, self.body()))

    class PartDetail(_PartEndpoint, at=f"{RFP}{kind.section}/<str:key>/", name=kind.noun):
        model = kind

        @describe(answer)
        def get(self, pk: int, key: str) -> Json:
            return self.show(self.part())

        @describe(answer, takes=record)
        def put(self, pk: int, key: str) -> Json:
            part = self.part(*EDITORS)
            return self.show(parts.update_part(self.actor, part, *self.edit(part.spec, part.version)))

        patch = put

        @describe()
        def delete(self, pk: int, key: str) -> None:
            """It cannot be removed while an offer refers to it."""
            parts.remove_part(self.actor, self.part())


_declare(Site, SiteShown, case.Site, country=filters.exact("spec__country"))
_declare(Workload, WorkloadShown, AnyWorkload, kind=filters.choice("spec__kind", case.WORKLOADS))


class OfferList(OfferEndpoint, at=f"{RFP}offers/", name="offers"):
    filters = {
        "vendor": filters.contains("current__spec__vendor"),
        "kind": filters.choice("current__spec__kind", get_args(case.Offer.model_fields["kind"].annotation)),
        "site": filters.exact("current__spec__site"),
        "withdrawn": filters.flag("withdrawn"),
    }

    @describe(Page(OfferShown))
    def get(self, pk: int) -> Json:
        return self.page(self.rfp().offers.all(), self.show)

    @describe(OfferShown, 201, takes=case.Offer)
    def post(self, pk: int) -> Json:
        return self.show(offers.add_offer(self.actor, self.rfp(*EDITORS), self.body()))


class OfferDetail(OfferEndpoint, at=OFFER, name="offer"):
    @describe(OfferShown)
    def get(self, pk: int, key: str) -> Json:
        return self.show(self.offer())

    @describe(OfferShown, takes=case.Offer)
    def put(self, pk: int, key: str) -> Json:
        offer = self.offer(*EDITORS)
        return self.show(offers.edit_offer(self.actor, offer, *self.edit(offer.spec, offer.version)))

    patch = put

    @describe()
    def delete(self, pk: int, key: str) -> None:
        """Withdraws the offer. It is kept, and left out of evaluations."""
        offers.set_withdrawn(self.actor, self.offer(), True)


class OfferRestore(OfferEndpoint, at=f"{OFFER}restore/", name="offer_restore"):
    @describe(OfferShown)
    def post(self, pk: int, key: str) -> Json:
        return self.show(offers.set_withdrawn(self.actor, self.offer(), False))


class OfferRevisions(OfferEndpoint, at=f"{OFFER}revisions/", name="offer_revisions"):
    @describe(Page(Revision))
    def get(self, pk: int, key: str) -> Json:
        offer = self.offer()
        specs, currency = {each.number: each.spec for each in offer.revisions.all()}, offer.rfp.currency
        uses = vendors_revisions(offer.rfp)

        def show(row: OfferRevision) -> Json:
            before = specs.get(row.number - 1)
            changes = revision_changes(before, row.spec, currency) if before else []
            meta = {"version": row.number, "author": row.author.username, "created_at": row.created_at}
            meta |= authorship(row, uses.get(row.pk), currency) | {"changes": list(map(asdict, changes))}
            return {**row.spec, "meta": meta}

        return self.page(offer.revisions.select_related("author"), show)
