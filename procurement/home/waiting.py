"""What waits for one person across their RFPs, in a fixed number of queries."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Subquery
from django.urls import reverse

from core.models import JobState, Role, User
from procurement import access
from procurement.imports.models import ImportItem, ItemState
from procurement.models import Evaluation, Offer, Rfp, Stage
from procurement.signoff.models import APPROVERS, Proposal
from procurement.stages.rules import ENDED


@dataclass(frozen=True)
class Waiting:
    title: str
    rfp: Rfp
    url: str
    urgent: bool = False
    """Other people are held up by it."""


_BY_STAGE: dict[str, tuple[str, str]] = {
    Stage.ISSUED: ("Follow the bids", "procurement:bids"),
    Stage.BEST_AND_FINAL: ("Follow the bids", "procurement:bids"),
    Stage.BIDS_IN: ("Open the bids", "procurement:bids"),
    Stage.EVALUATION: ("Finish the evaluation", "procurement:rfp"),
    Stage.APPROVAL: ("Propose the award", "reports:signoff"),
}


def waiting_for(user: User) -> list[Waiting]:
    """At most one thing for each RFP. Whether a result is out of date is left to the RFP's own page."""
    own = {"rfp": OuterRef("pk")}
    rows = access.rfps_of(user).exclude(stage__in=ENDED)
    annotated: Any = rows.annotate(
        proposal=Subquery(Proposal.objects.filter(**own).values("pk")[:1]),
        result=Subquery(Evaluation.objects.filter(**own, job__state=JobState.DONE).values("pk")[:1]),
        unchecked=Exists(ImportItem.objects.filter(**own, state=ItemState.WAITING)),
        has_offers=Exists(Offer.objects.filter(**own, withdrawn=False)),
    )
    rfps = list(annotated)
    open_ones = Proposal.objects.filter(pk__in=[rfp.proposal or 0 for rfp in rfps], award=None)
    proposals = {each.rfp_id: each for each in open_ones.prefetch_related("signoffs")}
    found = []
    for rfp in rfps:
        signing = rfp.pk in proposals and rfp.stage in (Stage.DRAFT, Stage.APPROVAL)
        if each := _signing(rfp, proposals[rfp.pk]) if signing else _working(rfp):
            found.append(each)
    return sorted(found, key=lambda each: not each.urgent)


def _signing(rfp: Any, proposal: Proposal) -> Waiting | None:
    signoffs, leads = proposal.signoffs.all(), rfp.role == Role.PROCUREMENT
    signed, url = {each.role for each in signoffs}, proposal.get_absolute_url()
    if any(not each.approved for each in signoffs):
        return Waiting("Propose the award again", rfp, url, True) if leads else None
    if rfp.role in APPROVERS and rfp.role not in signed:
        return Waiting("Sign off the award, or reject it", rfp, url, True)
    return Waiting("Finish the award", rfp, url, True) if leads and signed >= set(APPROVERS) else None


def _working(rfp: Any) -> Waiting | None:
    if rfp.role == Role.FINANCE and rfp.result:
        return Waiting("Review the costs", rfp, reverse("reports:section", args=[rfp.result, "costs"]))
    if rfp.role != Role.PROCUREMENT:
        return None
    if rfp.amending:
        title, route = "Finish the amendment and publish it", "procurement:stages"
    elif rfp.unchecked:
        title, route = "Check what was read", "procurement:imports"
    elif rfp.stage in _BY_STAGE:
        title, route = _BY_STAGE[rfp.stage]
    elif rfp.result:
        return None
    elif rfp.has_offers:
        title, route = "Finish the steps to a ranking", "procurement:rfp"
    else:
        title, route = "Add the quotes and benchmarks", "procurement:imports"
    return Waiting(title, rfp, reverse(route, args=[rfp.pk]))
