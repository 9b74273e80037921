"""What waits for one person across their RFPs, in a fixed number of queries while nothing changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Exists, OuterRef, Subquery
from django.urls import reverse

from core.models import JobState, Role, User
from procurement import evaluations
from procurement.intake.receipts import accounting
from procurement.models import Evaluation, Offer, Rfp, Stage, Workload
from procurement.models.imports import ImportItem, ItemState
from procurement.models.scoring import Seat
from procurement.models.signoff import APPROVERS, SIGNING_STAGES, Proposal
from procurement.models.vendors import VendorQuestion
from procurement.records import access
from procurement.records.rules import ENDED
from procurement.tender.scoring.board import Board
from procurement.tender.scoring.desk import seats_of
from procurement.tender.scoring.todo import owed_by, panel_todo
from procurement.tender.signoff import blocking
from procurement.tender.stages.service import BIDDING
from tco.words import say


@dataclass(frozen=True)
class Waiting:
    title: str
    rfp: Rfp
    url: str
    urgent: bool = False
    """Other people are held up by it."""
    stale: bool = False
    """Its result is out of date, or a proposed quote has expired."""


MOST_CHECKED = 10
"""Checking a result may mean freezing its RFP, so only so many are: proposals first, then the newest RFPs."""


_BY_STAGE: dict[str, tuple[str, str]] = {
    Stage.ISSUED: (say("Follow the bids"), "procurement:bids"),
    Stage.BEST_AND_FINAL: (say("Follow the bids"), "procurement:bids"),
    Stage.BIDS_IN: (say("Move on to evaluation"), "procurement:stages"),
    Stage.EVALUATION: (say("Finish the evaluation"), "procurement:rfp"),
    Stage.APPROVAL: (say("Propose the award"), "procurement:signoff"),
}


def waiting_for(user: User) -> list[Waiting]:
    """At most one thing for each RFP, and the scores that they owe as an evaluator."""
    own = {"rfp": OuterRef("pk")}
    rows = access.rfps_of(user).exclude(stage=Stage.CANCELLED)
    annotated: Any = rows.annotate(
        proposal=Subquery(Proposal.objects.filter(**own).values("pk")[:1]),
        result=Subquery(Evaluation.objects.filter(**own, job__state=JobState.DONE).values("pk")[:1]),
        unchecked=Exists(ImportItem.objects.filter(**own, state=ItemState.WAITING)),
        has_panel=Exists(Seat.objects.filter(**own)),
        has_questions=Exists(VendorQuestion.objects.filter(bidder__rfp=OuterRef("pk"), clarifications=None)),
        has_bids=Exists(accounting.undecided().filter(bidder__rfp=OuterRef("pk"))),
        has_work=Exists(Workload.objects.filter(**own)),
        has_offers=Exists(Offer.objects.filter(**own, withdrawn=False)),
    )
    rfps = [rfp for rfp in annotated if rfp.role != Role.VIEWER]
    signing = [rfp.proposal for rfp in rfps if rfp.proposal and rfp.stage in SIGNING_STAGES]
    open_ones = Proposal.objects.filter(pk__in=signing, award=None).prefetch_related("signoffs")
    proposals = {each.rfp_id: each for each in open_ones}
    seats = list(seats_of(user).exclude(rfp__stage__in=ENDED))
    led = [rfp for rfp in rfps if rfp.has_panel and rfp.role == Role.PROCUREMENT and rfp.stage not in ENDED]
    boards = Board.of_each({*led, *(seat.rfp for seat in seats)})
    others = {
        rfp.pk: _working(rfp, boards.get(rfp.pk))
        for rfp in rfps
        if rfp.pk not in proposals and rfp.stage != Stage.AWARDED
    }
    results = [each.evaluation_id for each in proposals.values()]
    results += [rfp.result for rfp in rfps if rfp.result and others.get(rfp.pk)]
    stale = evaluations.out_of_date(results[:MOST_CHECKED])
    expired = {
        (offer.rfp_id, offer.key) for offer in blocking.expired(Offer.objects.filter(rfp__in=proposals))
    }
    found: list[Waiting | None] = [*_scoring(seats, boards)]
    for rfp in rfps:
        if proposal := proposals.get(rfp.pk):
            lapsed = any((rfp.pk, lot.offer) in expired for lot in proposal.lots)
            found.append(_signing(rfp, proposal, lapsed or proposal.evaluation_id in stale))
        elif each := others.get(rfp.pk):
            found.append(replace(each, stale=rfp.result in stale))
    return sorted(filter(None, found), key=lambda each: not each.urgent)


def _scoring(seats: list[Seat], boards: dict[int, Board]) -> Iterator[Waiting]:
    for seat in seats:
        if owed_by(seat, boards[seat.rfp_id]):
            url = reverse("procurement:score_sheet", args=[seat.rfp_id])
            yield Waiting(say("Score the offers"), seat.rfp, url, urgent=True)


def _signing(rfp: Any, proposal: Proposal, stale: bool) -> Waiting | None:
    signed, url = blocking.in_force(proposal).keys(), proposal.get_absolute_url()
    leads, rejected = rfp.role == Role.PROCUREMENT, blocking.is_rejected(proposal)
    if rejected and (not leads or rfp.stage == Stage.AWARDED):
        return None
    if leads and (rejected or stale):
        return Waiting(say("Propose the award again"), rfp, url, urgent=True, stale=stale)
    if rfp.role not in signed:
        return Waiting(say("Sign off the award, or reject it"), rfp, url, urgent=not stale, stale=stale)
    if leads and signed >= set(APPROVERS):
        return Waiting(say("Finish the award"), rfp, url, urgent=True)
    return None


def _working(rfp: Any, board: Board | None) -> Waiting | None:
    if rfp.role == Role.FINANCE and rfp.result:
        return Waiting(say("Review the costs"), rfp, reverse("reports:section", args=[rfp.result, "costs"]))
    if rfp.role != Role.PROCUREMENT:
        return None
    if rfp.amending:
        title, route = say("Finish the amendment and publish it"), "procurement:stages"
    elif rfp.unchecked:
        title, route = say("Check what was read"), "procurement:imports"
    elif rfp.has_questions:
        title, route = say("Answer the vendors' questions"), "procurement:bids"
    elif rfp.has_bids and rfp.stage not in BIDDING:
        title, route = say("Import each bid, or set it aside"), "procurement:bids"
    elif board and (task := next(panel_todo(board), None)):
        return Waiting(task.title, rfp, task.url)
    elif rfp.stage in _BY_STAGE:
        title, route = _BY_STAGE[rfp.stage]
    elif rfp.result:
        return None
    elif not rfp.has_work:
        title, route = say("Describe the work"), "procurement:workloads"
    elif rfp.has_offers:
        title, route = say("Finish the steps to a ranking"), "procurement:rfp"
    else:
        title, route = say("Add the quotes and benchmarks"), "procurement:imports"
    return Waiting(title, rfp, reverse(route, args=[rfp.pk]))
