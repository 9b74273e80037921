"""Whose turn it is to sign or award."""

from collections.abc import Iterator

from django.urls import reverse

from procurement import evaluations
from procurement.models import Rfp, Stage
from procurement.models.signoff import APPROVERS, SIGNING_STAGES
from procurement.records.additions import Todo
from procurement.tender.signoff import blocking
from tco.words import say


def todo(rfp: Rfp) -> Iterator[Todo]:
    if rfp.stage not in SIGNING_STAGES:
        return
    page, proposal = reverse("procurement:signoff", args=[rfp.pk]), rfp.proposals.first()
    if proposal is None:
        if rfp.stage == Stage.APPROVAL:
            yield Todo(say("Propose the award"), page)
        elif rfp.stage == Stage.DRAFT and evaluations.latest_finished(rfp):
            detail = say("Procurement, finance and legal then sign it off. Let legal decide on export first.")
            yield Todo(say("Propose the award"), page, detail)
    elif not hasattr(proposal, "award"):
        found, signed = blocking.blockers(proposal, evaluations.is_current), blocking.in_force(proposal)
        if ended := [each for each in found if each.code in ("stale", "expired", "rejected")]:
            yield Todo(say("Propose the award again"), page, ended[0].message)
        elif waiting := [role for role in APPROVERS if role not in signed]:
            yield from (Todo(say("Sign off the award, or reject it"), page, turn=role) for role in waiting)
        elif found:
            yield Todo(say("Clear what blocks the award"), page, found[0].message)
        else:
            yield Todo(say("Make the award"), page, order=90)
