from dataclasses import asdict
from typing import Literal

from django.http import HttpResponse

from core.api.endpoint import Json
from core.api.shapes import FILE, describe, shape
from procurement.models import Rfp
from procurement.models.rfps import Stage
from procurement.records.access import EDITORS
from procurement.records.additions import whats_next
from procurement.records.rules import are_locked, digest_of
from procurement.tender.stages import actions, packs
from procurement.tender.stages.record import history_of
from procurement.web.api import RFP, Endpoint
from tco.case.history import History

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


StageAction = shape("StageAction", actions.Details, action=Literal[*actions.ACTIONS])


class RfpStage(Endpoint, at=f"{RFP}stage/", name="stage"):
    @describe(StageShown)
    def get(self, pk: int) -> Json:
        """The stage, what is next and whose turn it is, and the record of rules, deadlines and receipts."""
        return _shown(self, self.rfp())

    @describe(StageShown, takes=StageAction)
    def post(self, pk: int) -> Json:
        """Issue, amend, move on or cancel."""
        rfp, body = self.rfp(*EDITORS), self.body()
        actions.perform(self.actor, rfp, str(body.pop("action", "")), body)
        return _shown(self, rfp)


class RfpPack(Endpoint, at=f"{RFP}rules/<int:item>/pack/", name="pack"):
    @describe(FILE)
    def get(self, pk: int, item: int) -> HttpResponse:
        """The pack for one version of the rules. Not found until the stage's `pack_job` is done."""
        return packs.download(self.rfp(), item)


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
