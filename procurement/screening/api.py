from typing import Any

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.models import Role
from procurement.api.base import Endpoint
from procurement.screening import service
from procurement.screening.findings import screening_of
from tco.case.screening import VERDICTS
from tco.screening.gate import OWNERSHIP, status


class DispositionSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField(list(VERDICTS.items()))
    reasons = serializers.CharField()
    version = serializers.CharField(required=False, help_text="As read. Refused if it has changed since.")


class RfpScreening(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """The lists in force, and by offer each party with its state and its hits."""
        screening = screening_of(self.rfp())
        parties = {
            key: [party.model_dump(mode="json") | {"state": status(party)[0]} for party in parties]
            for key, parties in screening.parties.items()
        }
        return Response(screening.model_dump(mode="json") | {"parties": parties, "limits": OWNERSHIP})

    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request, pk: int) -> Response:
        """Screen whatever is still waiting."""
        service.screen_again(self.actor, self.rfp())
        return Response(status=202)


class HitDispositions(Endpoint):
    @extend_schema(request=DispositionSerializer, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request, pk: int, hit: str) -> Response:
        """Legal only."""
        rfp, body = self.rfp(Role.LEGAL), self.body()
        [decided] = service.dispose(self.actor, rfp, {hit: body.pop("version", None)}, body)
        return Response(decided.model_dump(mode="json"), 201)


urlpatterns = [
    path("rfps/<int:pk>/screening/", RfpScreening.as_view(), name="screening"),
    path("rfps/<int:pk>/screening/<str:hit>/dispositions/", HitDispositions.as_view(), name="dispositions"),
]
