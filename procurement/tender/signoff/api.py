"""Proposals, sign-offs, the award, its reports and comments, under /api/v1/."""

from dataclasses import asdict
from datetime import datetime

from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import include, path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from core.api import jobs
from core.api.endpoint import Json
from core.api.shapes import Open, Page, describe, list_of, shape
from core.models import JobState
from procurement.models import lots
from procurement.models.signoff import APPROVERS, Comment, Proposal, SignOff
from procurement.records import access
from procurement.tender.signoff import blocking, service
from procurement.web.api import Endpoint

_Report = shape("AwardReport", kind=str, vendor=str, sha256=str, url=str)
ProposalShown = shape(
    "ProposalStanding",
    Open,
    number=int,
    evaluation=int,
    result_sha256=str,
    lots=list[lots.Lot],
    signoffs=list[Json],
    conditions=list_of(shape("AwardCondition", id=str, offer=str, workload=str, gate=str, reason=str)),
    blockers=list[Json],
    award=shape(
        "Award", at=datetime, job=str, state=JobState, error=str, reports=list_of(_Report), legal=list[str]
    )
    | None,
)


class SignOffSerializer(serializers.ModelSerializer[SignOff]):
    class Meta:
        model = SignOff
        fields = ["role", "name", "approved", "comment", "accepted", "created_at"]


class ProposalSerializer(serializers.ModelSerializer[Proposal]):
    evaluation = serializers.IntegerField(source="evaluation_number")
    lots = serializers.JSONField(source="spec")
    signoffs = SignOffSerializer(many=True)

    class Meta:
        model = Proposal
        fields = [
            "number",
            "evaluation",
            "result_sha256",
            "lots",
            "mix",
            "reason",
            "relaxed",
            "name",
            "created_at",
            "signoffs",
        ]


class CommentSerializer(serializers.ModelSerializer[Comment]):
    class Meta:
        model = Comment
        fields = ["name", "created_at", "text"]
        read_only_fields = ["name", "created_at"]


class _ProposalEndpoint(Endpoint):
    def proposals(self, *roles: str) -> QuerySet[Proposal]:
        rows = self.rfp(*roles).proposals.annotate(evaluation_number=F("evaluation__number"))
        return rows.prefetch_related("signoffs")

    def proposal(self, *roles: str) -> Proposal:
        return get_object_or_404(self.proposals(*roles), number=self.kwargs["number"])

    def shown(self, number: int, status: int = 200) -> Response:
        proposal = get_object_or_404(self.proposals(), number=number)
        awarded = hasattr(proposal, "award")
        conditions = [
            {
                "id": c.id,
                "offer": c.lot.offer,
                "workload": c.lot.workload,
                "gate": c.gate,
                "reason": c.check.reason,
            }
            for c in lots.conditions(proposal.lots)
        ]
        more = {
            "conditions": conditions,
            "blockers": [] if awarded else [asdict(each) for each in blocking.blockers(proposal)],
            "award": self._award(proposal) if awarded else None,
        }
        return Response(ProposalSerializer(proposal).data | more, status)

    def _award(self, proposal: Proposal) -> Json:
        job, in_force = service.issuing_job(proposal.award), proposal.rfp.awards.first() == proposal.award
        reports = [
            {
                "kind": each.kind,
                "vendor": each.vendor,
                "sha256": each.file.sha256,
                "url": reverse("api-award-report", args=[proposal.rfp_id, each.pk], request=self.request),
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


class Proposals(_ProposalEndpoint):
    @describe(Page(ProposalSerializer))
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.proposals(), lambda row: ProposalSerializer(row).data)

    @describe(ProposalShown, 201, takes=service.Proposing)
    def post(self, request: Request, pk: int) -> Response:
        return self.shown(service.propose(self.actor, self.rfp(*access.EDITORS), self.body()).number, 201)


class ProposalDetail(_ProposalEndpoint):
    @describe(ProposalShown)
    def get(self, request: Request, pk: int, number: int) -> Response:
        """With its conditions, what blocks it, and its award."""
        return self.shown(number)


class SignOffs(_ProposalEndpoint):
    @describe(ProposalShown, 201, takes=service.Signing)
    def post(self, request: Request, pk: int, number: int) -> Response:
        service.sign(self.actor, self.proposal(*APPROVERS), self.body())
        return self.shown(number, 201)


class Awarding(_ProposalEndpoint):
    @describe(ProposalShown, 201)
    def post(self, request: Request, pk: int, number: int) -> Response:
        service.award(self.actor, self.proposal(*access.EDITORS))
        return self.shown(number, 201)


class Retrying(_ProposalEndpoint):
    @describe(jobs.JobShown, 202)
    def post(self, request: Request, pk: int, number: int) -> Response:
        """Seal the award's reports again, after a failure."""
        made = get_object_or_404(self.rfp(*access.EDITORS).awards, proposal__number=number)
        service.retry_reports(self.actor, made)
        return jobs.accepted(self, service.issuing_job(made))


class Comments(Endpoint):
    @describe(Page(CommentSerializer))
    def get(self, request: Request, pk: int) -> Response:
        return self.page(self.rfp().comments.all(), lambda row: CommentSerializer(row).data)

    @describe(CommentSerializer, 201, takes=service.Commenting)
    def post(self, request: Request, pk: int) -> Response:
        return Response(CommentSerializer(service.comment(self.actor, self.rfp(), self.body())).data, 201)


_routes = [
    path("proposals/", Proposals.as_view(), name="proposals"),
    path("proposals/<int:number>/", ProposalDetail.as_view(), name="proposal"),
    path("proposals/<int:number>/signoffs/", SignOffs.as_view(), name="signoffs"),
    path("proposals/<int:number>/award/", Awarding.as_view(), name="award"),
    path("proposals/<int:number>/award/retry/", Retrying.as_view(), name="award_retry"),
    path("comments/", Comments.as_view(), name="comments"),
]
urlpatterns = [path("rfps/<int:pk>/", include(_routes))]
