"""Proposals, sign-offs, the award, its reports and comments, under /api/v1/."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404

from core.api import jobs
from core.api.endpoint import Json
from core.api.shapes import Page, describe, list_of, shape, shown
from core.models import JobState, Role
from procurement.models import lots
from procurement.models.signoff import APPROVERS, Proposal
from procurement.records import access
from procurement.tender.signoff import blocking, service
from procurement.web.api import RFP, Endpoint

_Report = shape("AwardReport", kind=str, vendor=str, sha256=str, url=str)


Signed = shape("SignOff", role=Role, name=str, approved=bool, comment=str, accepted=Any, created_at=datetime)
ProposalRow = shape(
    "Proposal",
    number=int,
    evaluation=int,
    lots=list[lots.Lot],
    **dict.fromkeys(("result_sha256", "mix", "reason", "relaxed", "name"), str),
    created_at=datetime,
    signoffs=list_of(Signed),
)
Commented = shape("Comment", name=str, created_at=datetime, text=str)


ProposalShown = shape(
    "ProposalStanding",
    ProposalRow,
    conditions=list_of(shape("AwardCondition", id=str, offer=str, workload=str, gate=str, reason=str)),
    blockers=list[Json],
    award=shape(
        "Award", at=datetime, job=str, state=JobState, error=str, reports=list_of(_Report), legal=list[str]
    )
    | None,
)


def _row(proposal: Any) -> Json:
    signoffs = [shown(Signed, each) for each in proposal.signoffs.all()]
    return shown(
        ProposalRow,
        proposal,
        evaluation=proposal.evaluation_number,
        lots=[lot.dump() for lot in proposal.lots],
        signoffs=signoffs,
    )


class _ProposalEndpoint(Endpoint):
    def proposals(self, *roles: str) -> QuerySet[Proposal]:
        rows = self.rfp(*roles).proposals.annotate(evaluation_number=F("evaluation__number"))
        return rows.prefetch_related("signoffs")

    def proposal(self, *roles: str) -> Proposal:
        return get_object_or_404(self.proposals(*roles), number=self.kwargs["number"])

    def show(self, number: int) -> Json:
        proposal = get_object_or_404(self.proposals(), number=number)
        awarded = hasattr(proposal, "award")
        conditions = [{"id": each.id, **each.stated} for each in lots.conditions(proposal.lots)]
        blockers = [] if awarded else [asdict(each) for each in blocking.blockers(proposal)]
        award = self._award(proposal) if awarded else None
        return _row(proposal) | {"conditions": conditions, "blockers": blockers, "award": award}

    def _award(self, proposal: Proposal) -> Json:
        job, in_force = service.issuing_job(proposal.award), proposal.rfp.awards.first() == proposal.award
        reports = [
            {
                "kind": each.kind,
                "vendor": each.vendor,
                "sha256": each.file.sha256,
                "url": self.link("api-award-report", proposal.rfp_id, each.pk),
            }
            for each in proposal.award.reports.select_related("file").order_by("pk")
        ]
        return {
            "at": proposal.award.created_at,
            "job": self.link("api-job", job.pk),
            "state": job.state,
            "error": job.error,
            "reports": reports,
            "legal": [each.message for each in blocking.since_award(proposal)] if in_force else [],
        }


class Proposals(_ProposalEndpoint, at=f"{RFP}proposals/", name="proposals"):
    @describe(Page(ProposalRow))
    def get(self, pk: int) -> Json:
        return self.page(self.proposals(), _row)

    @describe(ProposalShown, 201, takes=service.Proposing)
    def post(self, pk: int) -> Json:
        return self.show(service.propose(self.actor, self.rfp(*access.EDITORS), self.body()).number)


class ProposalDetail(_ProposalEndpoint, at=f"{RFP}proposals/<int:number>/", name="proposal"):
    @describe(ProposalShown)
    def get(self, pk: int, number: int) -> Json:
        """With its conditions, what blocks it, and its award."""
        return self.show(number)


class SignOffs(_ProposalEndpoint, at=f"{RFP}proposals/<int:number>/signoffs/", name="signoffs"):
    @describe(ProposalShown, 201, takes=service.Signing)
    def post(self, pk: int, number: int) -> Json:
        service.sign(self.actor, self.proposal(*APPROVERS), self.body())
        return self.show(number)


class Awarding(_ProposalEndpoint, at=f"{RFP}proposals/<int:number>/award/", name="award"):
    @describe(ProposalShown, 201)
    def post(self, pk: int, number: int) -> Json:
        service.award(self.actor, self.proposal(*access.EDITORS))
        return self.show(number)


class Retrying(_ProposalEndpoint, at=f"{RFP}proposals/<int:number>/award/retry/", name="award_retry"):
    @describe(jobs.JobShown, 202)
    def post(self, pk: int, number: int) -> Json:
        """Seal the award's reports again, after a failure."""
        made = get_object_or_404(self.rfp(*access.EDITORS).awards, proposal__number=number)
        service.retry_reports(self.actor, made)
        return jobs.accepted(self, service.issuing_job(made))


class Comments(Endpoint, at=f"{RFP}comments/", name="comments"):
    @describe(Page(Commented))
    def get(self, pk: int) -> object:
        return self.rfp().comments.all()

    @describe(Commented, 201, takes=service.Commenting)
    def post(self, pk: int) -> object:
        return service.comment(self.actor, self.rfp(), self.body())
