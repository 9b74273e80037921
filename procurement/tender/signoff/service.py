"""Each step holds the RFP's lock, as every edit does, so none can slip between a check and its record."""

from collections.abc import Sequence
from typing import Literal

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from core import audit, jobs
from core.models import Job, Role, User
from procurement import evaluations
from procurement.legal.export import draws
from procurement.models import Rfp, Stage, lots
from procurement.models.lots import Choice, MixName
from procurement.models.signoff import APPROVERS, Award, Comment, Proposal, SignOff
from procurement.records import additions
from procurement.records.editing import as_editor, locked
from procurement.records.members import tell
from procurement.records.rules import require_settled
from procurement.tender import telling
from procurement.tender.signoff import blocking
from procurement.tender.signoff.record import record_of
from procurement.tender.stages.service import reach
from tco.problems import BadInput, Problem
from tco.records import Entered, LongText, Text
from tco.words import STORING, joined, say, spelled

# `reports` declares this kind of job.
ISSUE_REPORTS = "reports.award.issuing.issue"
OPEN_STAGES = (Stage.DRAFT, Stage.BIDS_IN, Stage.EVALUATION, Stage.APPROVAL, Stage.AWARDED)


class Proposing(Entered):
    evaluation: int
    """Its number within the RFP."""
    choices: tuple[Choice, ...] = ()
    mix: MixName | None = None
    reason: LongText | None = None
    relaxed: Text | None = None


class Signing(Entered):
    decision: Literal["approve", "reject"]
    result_sha256: Text
    comment: LongText | None = None
    accept: tuple[Text, ...] = ()
    role: Literal["procurement", "finance", "legal"] | None = None
    """The signer's own, unless the proposal relaxes that."""


class Commenting(Entered):
    text: LongText


def propose(actor: User, rfp: Rfp, data: object) -> Proposal:
    with as_editor(actor, rfp):
        asked = Proposing.load(data)
        require_settled(rfp)
        if rfp.stage not in OPEN_STAGES:
            raise BadInput("", say("An award can't be proposed at this stage. See the Stages tab."))
        evaluation = evaluations.latest_finished(rfp)
        if evaluation is None or evaluation.number != asked.evaluation:
            raise BadInput(
                "evaluation", say("Only the latest finished evaluation can be put to the approvers.")
            )
        result = evaluation.outcome.result()
        chosen = lots.chosen(result, asked.choices, asked.mix)
        _refuse(blocking.unaccounted_bids(rfp) or blocking.staleness(evaluation, chosen))
        if not asked.mix and (crowded := list(blocking.crowding(evaluation.case(), result, chosen))):
            raise BadInput.of([Problem("choices", message) for message in crowded])
        if not asked.reason and (departing := lots.departures(result, chosen)):
            raise BadInput(
                "reason", say("This is not the top score for {0}. Write the reason.", joined(departing))
            )
        if not asked.reason and (undecided := joined(lots.unsettled(result, chosen))):
            message = say("Missing answers could change the top score for {0}. Write a reason.", undecided)
            raise BadInput("reason", message)
        if not asked.reason and rfp.awards.exists():
            raise BadInput("reason", say("This would replace an award. Write the reason."))
        proposal = rfp.proposals.create(
            number=rfp.proposals.count() + 1,
            evaluation=evaluation,
            result_sha256=evaluation.outcome.sha256,
            spec=[lot.model_dump(mode="json", exclude_unset=True, context=STORING) for lot in chosen],
            mix=asked.mix or "",
            reason=asked.reason or "",
            relaxed=asked.relaxed or "",
            user=actor,
            name=str(actor),
        )
        if rfp.stage != Stage.AWARDED:
            reach(actor, rfp, Stage.APPROVAL)
        after = asked.dump() | {"result_sha256": proposal.result_sha256}
        audit.record(actor, "award.proposed", rfp.scope, proposal, after=after)
        _tell(actor, rfp, say("{0} asks for your sign-off on {1}", actor, rfp))
    return proposal


def sign(actor: User, proposal: Proposal, data: object) -> SignOff:
    """Signing again replaces the role's sign-off. A rejection ends the proposal."""
    rfp = proposal.rfp
    with locked(actor, rfp, *APPROVERS) as own:
        asked, proposal = Signing.load(data), _open(proposal)
        role, approved = asked.role or own.value, asked.decision == "approve"
        if blocking.is_rejected(proposal):
            raise BadInput("", say("This proposal was rejected. Procurement can make another."))
        if asked.result_sha256 != proposal.result_sha256:
            raise BadInput(
                "result_sha256", say("This is not the digest of the proposed result. Read it again.")
            )
        if role != own and not proposal.relaxed:
            roles = map(spelled, (role, role, own))
            raise PermissionDenied(say("Only {0} can sign for {1}. Your role in this RFP is {2}.", *roles))
        if approved:
            _check_approval(actor, proposal, own, role, asked.accept)
        elif not asked.comment:
            raise BadInput("comment", say("Say why you reject it."))
        signoff = proposal.signoffs.create(
            role=role,
            approved=approved,
            comment=asked.comment or "",
            accepted=sorted(set(asked.accept)) if approved else [],
            user=actor,
            name=str(actor),
        )
        action = "award.approved" if approved else "award.rejected"
        audit.record(actor, action, rfp.scope, proposal, after=asked.dump() | {"role": role})
        if approved:
            _tell(actor, rfp, say("{0} approved the award of {1}", actor, rfp))
        else:
            _tell(actor, rfp, say("{0} rejected the award of {1}", actor, rfp))
            if rfp.stage == Stage.APPROVAL and not rfp.amending:
                reach(actor, rfp, Stage.EVALUATION, say("Proposal {0} was rejected.", proposal.number))
    return signoff


def award(actor: User, proposal: Proposal) -> Award:
    rfp = proposal.rfp
    with as_editor(actor, rfp):
        proposal, now = _open(proposal), timezone.now()
        draws.lock(rfp)
        _refuse(blocking.blockers(proposal))
        record = record_of(proposal, str(actor), now).dump()
        made = rfp.awards.create(
            proposal=proposal, record=record, user=actor, name=str(actor), created_at=now
        )
        if rfp.stage != Stage.AWARDED:
            reach(actor, rfp, Stage.AWARDED)
        draws.draw(rfp)
        additions.installed.after_award(made)
        given = [lot.model_dump(exclude={"gates"}) for lot in proposal.lots]
        audit.record(actor, "award.made", rfp.scope, proposal, after={"lots": given})
        jobs.enqueue(ISSUE_REPORTS, {"award": made.pk}, subject=made.subject, actor=actor)
        _tell(actor, rfp, say("{0} has been awarded", rfp), Role.VIEWER)
        telling.ending(rfp)
    return made


def issuing_job(made: Award) -> Job:
    return Job.objects.filter(handler=ISSUE_REPORTS, subject=made.subject).latest("id")


def retry_reports(actor: User, made: Award) -> None:
    with as_editor(actor, made.rfp):
        if jobs.retry(issuing_job(made)):
            audit.record(actor, "report.retried", made.rfp.scope, made)


def comment(actor: User, rfp: Rfp, data: object) -> Comment:
    with locked(actor, rfp):
        row = rfp.comments.create(text=Commenting.load(data).text, user=actor, name=str(actor))
        audit.record(actor, "comment.added", rfp.scope, row, after={"text": row.text})
        _tell(actor, rfp, say("{0} commented on {1}", actor, rfp))
    return row


def _open(proposal: Proposal) -> Proposal:
    """Read afresh, now that the lock is held."""
    latest = proposal.rfp.proposals.latest("id")
    if latest != proposal:
        raise BadInput("", say("Proposal {0} has taken this one's place. Read it first.", latest.number))
    if Award.objects.filter(proposal=latest).exists():
        raise BadInput("", say("This proposal has already been awarded."))
    if proposal.rfp.stage == Stage.CANCELLED:
        raise BadInput("", say("This RFP was cancelled."))
    return latest


def _check_approval(actor: User, proposal: Proposal, own: str, role: str, accept: Sequence[str]) -> None:
    _refuse(blocking.unaccounted_bids(proposal.rfp) or blocking.staleness(proposal.evaluation, proposal.lots))
    if not proposal.relaxed and proposal.signoffs.filter(user=actor).exclude(role=role).exists():
        raise BadInput("", say("You have signed for another role, and each role needs a different person."))
    known = {each.id: each for each in lots.conditions(proposal.lots)}
    for key in accept:
        if key not in known:
            raise BadInput("accept", say("This proposal has no condition {0}.", key))
        if not known[key].open_to(own):
            raise BadInput("accept", say("Only legal can accept an export condition."))


def _refuse(blockers: Sequence[blocking.Blocker]) -> None:
    if blockers:
        raise BadInput.of([Problem("", each.message) for each in blockers])


def _tell(actor: User, rfp: Rfp, subject: str, *also: str) -> None:
    """Without what was written, which may name prices and would leave by email."""
    tell(rfp, subject, reverse("procurement:signoff", args=[rfp.pk]), *APPROVERS, *also, but=actor)
