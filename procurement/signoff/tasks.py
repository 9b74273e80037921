"""Whose turn it is to sign or award."""

from collections.abc import Iterator

from django.urls import reverse

from procurement import evaluations
from procurement.models import Rfp, Stage
from procurement.signoff import blocking
from procurement.signoff.models import APPROVERS, SIGNING_STAGES
from procurement.stages.todo import Task


def tasks(rfp: Rfp) -> Iterator[Task]:
    if rfp.stage not in SIGNING_STAGES:
        return
    page, proposal = reverse("reports:signoff", args=[rfp.pk]), rfp.proposals.first()
    if proposal is None:
        if rfp.stage == Stage.APPROVAL:
            yield Task("Propose the award", page)
        elif rfp.stage == Stage.DRAFT and evaluations.latest_finished(rfp):
            detail = "Procurement, finance and legal then sign it off. Let legal decide on export first."
            yield Task("Propose the award", page, detail=detail)
    elif not hasattr(proposal, "award"):
        found, signed = blocking.blockers(proposal, evaluations.shows_as_current), blocking.in_force(proposal)
        if ended := [each for each in found if each.code in ("stale", "expired", "rejected")]:
            yield Task("Propose the award again", page, detail=ended[0].message)
        elif waiting := [role for role in APPROVERS if role not in signed]:
            yield from (Task("Sign off the award, or reject it", page, role) for role in waiting)
        elif found:
            yield Task("Clear what blocks the award", page, detail=found[0].message)
        else:
            yield Task("Make the award", page, order=90)
