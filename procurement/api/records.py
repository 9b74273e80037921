"""Sites, workloads and offers."""

from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from procurement import offers, parts
from procurement.access import EDITORS
from procurement.api.base import Endpoint, Json, one
from procurement.models import Offer, OfferRevision, Part, Site


class _PartEndpoint(Endpoint):
    model: type[Part] = Site

    def part(self, *roles: str) -> Part:
        return get_object_or_404(self.model, rfp=self.rfp(*roles), key=self.kwargs["key"])

    def show(self, part: Part) -> Json:
        return {
            **part.spec,
            "meta": {"url": self.url(part.noun, part.rfp_id, part.key), "version": part.version},
        }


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


class _OfferEndpoint(Endpoint):
    def offer(self, *roles: str) -> Offer:
        return get_object_or_404(self.rfp(*roles).offers, key=self.kwargs["key"])

    def show(self, offer: Offer) -> Json:
        url = self.url("offer", offer.rfp_id, offer.key)
        return {**offer.spec, "meta": {"url": url, "version": offer.version, "withdrawn": offer.withdrawn}}


class OfferList(_OfferEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.rfp().offers.all(), self.show)

    def post(self, request: Request, pk: int) -> Response:
        return one(self.show(offers.add_offer(self.actor, self.rfp(*EDITORS), self.body())), 201)


class OfferDetail(_OfferEndpoint):
    def get(self, request: Request, pk: int, key: str) -> Response:
        return one(self.show(self.offer()))

    def put(self, request: Request, pk: int, key: str) -> Response:
        offer = self.offer(*EDITORS)
        return one(self.show(offers.revise_offer(self.actor, offer, *self.edit(offer.spec, offer.version))))

    patch = put

    def delete(self, request: Request, pk: int, key: str) -> Response:
        offers.set_withdrawn(self.actor, self.offer(), True)
        return Response(status=204)


class OfferRestore(_OfferEndpoint):
    def post(self, request: Request, pk: int, key: str) -> Response:
        return one(self.show(offers.set_withdrawn(self.actor, self.offer(), False)))


class OfferRevisions(_OfferEndpoint):
    def get(self, request: Request, pk: int, key: str) -> Response:
        return self.page(self.offer().revisions.select_related("author"), _revision)


def _revision(revision: OfferRevision) -> Json:
    meta = {"version": revision.number, "author": revision.author.username, "created_at": revision.created_at}
    return {**revision.spec, "meta": meta}
