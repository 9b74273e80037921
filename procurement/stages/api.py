from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from procurement.access import EDITORS
from procurement.api.base import Endpoint, Json
from procurement.models import Rfp
from procurement.stages import actions
from procurement.stages.record import history_of
from procurement.stages.rules import are_locked, rules_of
from procurement.stages.todo import todo
from procurement.stages.views import pack_download
from tco.case.history import rules_digest
from tco.problems import BadInput


class StageActionSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(list(actions.ACTIONS))
    due_at = serializers.DateTimeField(required=False, allow_null=True)
    sealed = serializers.BooleanField(required=False)
    reason = serializers.CharField(required=False, allow_blank=True)
    seen = serializers.CharField(
        required=False, help_text="`rules_sha256` as read. Refused if it has changed."
    )


class RfpStage(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """The stage, what is next and whose turn it is, and the record of rules, deadlines and receipts."""
        return Response(_shown(self.rfp()))

    @extend_schema(request=StageActionSerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, pk: int) -> Response:
        """Issue, amend, move on or cancel."""
        rfp, body = self.rfp(*EDITORS), self.body()
        asked = StageActionSerializer(data=body)
        asked.is_valid(raise_exception=True)
        name = asked.validated_data["action"]
        # A misspelt `sealed` must not issue an unsealed RFP.
        if unknown := sorted(body.keys() - {"action", *actions.ACTIONS[name].fields}):
            raise BadInput(unknown[0], f"Does not apply to {name}. Remove it or correct its spelling.")
        actions.perform(self.actor, rfp, name, asked.validated_data)
        return Response(_shown(rfp))


class RfpPack(Endpoint):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int, item: int) -> HttpResponse:
        """The pack for one version of the rules. Not found until its job is done."""
        return pack_download(self.rfp(), item)


def _shown(rfp: Rfp) -> Json:
    return {
        "stage": rfp.stage,
        "rules_locked": are_locked(rfp),
        "rules_sha256": rules_digest(rules_of(rfp)),
        "amending": rfp.amending or None,
        "actions": actions.offered(rfp),
        "tasks": [asdict(task) for task in todo(rfp)],
        "history": history_of(rfp).get("history"),
    }


urlpatterns = [
    path("rfps/<int:pk>/stage/", RfpStage.as_view(), name="stage"),
    path("rfps/<int:pk>/rules/<int:item>/pack/", RfpPack.as_view(), name="pack"),
]
