"""Requirements and answers. Evidence is uploaded as an offer's document, and cited by name and hash."""

from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from procurement.access import EDITORS
from procurement.api.base import Endpoint, one
from procurement.models import Offer, Rfp
from procurement.security import service
from tco.gates.security import assurance

_OBJECT = OpenApiTypes.OBJECT


class _Requirements(Endpoint):
    def show(self, rfp: Rfp, status: int = 200) -> Response:
        meta = {"version": rfp.version, "url": self.url("requirements", rfp.pk)}
        return one({"results": rfp.terms.get("requirements", []), "meta": meta}, status)


class Requirements(_Requirements):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        return self.show(self.rfp())

    @extend_schema(request=_OBJECT, responses={201: _OBJECT})
    def post(self, request: Request, pk: int) -> Response:
        return self.show(service.save_requirement(self.actor, self.rfp(*EDITORS), self.body()), 201)


class StandardSet(_Requirements):
    @extend_schema(request=None, responses=_OBJECT)
    def post(self, request: Request, pk: int) -> Response:
        return self.show(service.add_standard_set(self.actor, self.rfp(*EDITORS)))


class RequirementDetail(_Requirements):
    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def put(self, request: Request, pk: int, name: str) -> Response:
        rfp = self.rfp(*EDITORS)
        data, version = self.edit(service.requirement_or_404(rfp, name).dump(), rfp.version)
        return self.show(service.save_requirement(self.actor, rfp, data, name, version))

    patch = put

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, name: str) -> Response:
        service.remove_requirement(self.actor, self.rfp(*EDITORS), name)
        return Response(status=204)


class _Answers(Endpoint):
    def offer(self, *roles: str) -> Offer:
        return get_object_or_404(self.rfp(*roles).offers, key=self.kwargs["key"])

    def show(self, offer: Offer) -> Response:
        found = assurance(list(service.requirements_of(offer.rfp).values()), offer.record())
        meta = {"version": offer.version, "url": self.url("offer_answers", offer.rfp_id, offer.key)}
        return one({"answers": offer.spec.get("answers", {}), **found.dump(), "meta": meta})


class Answers(_Answers):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, pk: int, key: str) -> Response:
        return self.show(self.offer())


class AnswerDetail(_Answers):
    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def put(self, request: Request, pk: int, key: str, name: str) -> Response:
        offer = self.offer(*EDITORS)
        data, version = self.edit(offer.spec.get("answers", {}).get(name, {}), offer.version)
        return self.show(service.set_answer(self.actor, offer, name, data, version=version))

    patch = put

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, key: str, name: str) -> Response:
        service.set_answer(self.actor, self.offer(*EDITORS), name, {})
        return Response(status=204)


_rfp = [
    path("requirements/", Requirements.as_view(), name="requirements"),
    path("standard-requirements/", StandardSet.as_view(), name="requirements_standard"),
    path("requirements/<str:name>/", RequirementDetail.as_view(), name="requirement"),
    path("offers/<str:key>/answers/", Answers.as_view(), name="offer_answers"),
    path("offers/<str:key>/answers/<str:name>/", AnswerDetail.as_view(), name="offer_answer"),
]
urlpatterns = [path("rfps/<int:pk>/", include(_rfp))]
