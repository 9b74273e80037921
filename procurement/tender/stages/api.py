from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.endpoint import Json
from core.api.shapes import FILE, describe, shape
from procurement.models import Rfp
from procurement.models.rfps import Stage
from procurement.records.access import EDITORS
from procurement.records.additions import whats_next
from procurement.records.rules import are_locked, digest_of
from procurement.tender.stages import actions, packs
from procurement.tender.stages.record import history_of
from procurement.tender.stages.views import pack_download
from procurement.web.api import Endpoint
from tco.case.history import History
from tco.problems import BadInput

StageShown = shape(
    "RfpStage",
    stage=Stage,
    rules_locked=bool,
    rules_sha256=str,
    amending=str | None,
    actions=list[str],
    tasks=list[Json],
    history=History | None,
    pack_job=str | None,
)


class StageActionSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(list(actions.ACTIONS))
    due_at = serializers.DateTimeField(required=False, allow_null=True)
    sealed = serializers.BooleanField(required=False)
    reason = serializers.CharField(required=False, allow_blank=True)
    seen = serializers.CharField(
        required=False, help_text="`rules_sha256` as read. Refused if it has changed."
    )


class RfpStage(Endpoint):
    @describe(StageShown)
    def get(self, request: Request, pk: int) -> Response:
        """The stage, what is next and whose turn it is, and the record of rules, deadlines and receipts."""
        return Response(_shown(self, self.rfp()))

    @describe(StageShown, takes=StageActionSerializer)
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
        return Response(_shown(self, rfp))


class RfpPack(Endpoint):
    @describe(FILE)
    def get(self, request: Request, pk: int, item: int) -> HttpResponse:
        """The pack for one version of the rules. Not found until the stage's `pack_job` is done."""
        return pack_download(self.rfp(), item)


def _shown(view: Endpoint, rfp: Rfp) -> Json:
    job = packs.jobs_of(rfp).last()
    return {
        "stage": rfp.stage,
        "rules_locked": are_locked(rfp),
        "rules_sha256": digest_of(rfp),
        "amending": rfp.amending or None,
        "actions": actions.offered(rfp),
        "tasks": [asdict(task) for task in whats_next(rfp)],
        "history": history_of(rfp).get("history"),
        "pack_job": job and view.link("api-job", job.pk),
    }


urlpatterns = [
    path("rfps/<int:pk>/stage/", RfpStage.as_view(), name="stage"),
    path("rfps/<int:pk>/rules/<int:item>/pack/", RfpPack.as_view(), name="pack"),
]
