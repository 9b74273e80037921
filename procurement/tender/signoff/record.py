"""An award as its scorecard states it, fixed at the moment that it is made."""

from datetime import UTC, datetime

from procurement.models import lots
from procurement.models.lots import Lot
from procurement.models.signoff import APPROVERS, Proposal, SignOff
from procurement.tender.signoff import blocking
from tco.records import Record


class Signature(Record):
    proposal: int
    role: str
    name: str
    username: str
    at: str
    comment: str


class Accepted(Record):
    offer: str
    workload: str
    gate: str
    reason: str
    by: str


class AwardRecord(Record):
    proposal: int
    evaluation: int
    case_sha256: str
    result_sha256: str
    by: str
    at: str
    lots: tuple[Lot, ...]
    mix: str
    reason: str
    relaxed: str
    signoffs: tuple[Signature, ...]
    rejections: tuple[Signature, ...]
    """Of earlier proposals."""
    conditions: tuple[Accepted, ...]
    replaces: int | None
    """The proposal that was awarded before."""


def record_of(proposal: Proposal, by: str, at: datetime) -> AwardRecord:
    rfp, signed, accepted = proposal.rfp, blocking.in_force(proposal), blocking.acceptances(proposal)
    rejections = SignOff.objects.filter(proposal__rfp=rfp, approved=False).select_related("proposal", "user")
    earlier = rfp.awards.first()
    return AwardRecord(
        proposal=proposal.number,
        evaluation=proposal.evaluation.number,
        case_sha256=proposal.evaluation.case_sha256,
        result_sha256=proposal.result_sha256,
        by=by,
        at=_utc(at),
        lots=tuple(proposal.lots),
        mix=proposal.mix,
        reason=proposal.reason,
        relaxed=proposal.relaxed,
        signoffs=tuple(_signature(signed[role]) for role in APPROVERS),
        rejections=tuple(map(_signature, rejections)),
        conditions=tuple(
            Accepted(**c.stated, by=accepted[c.id].name) for c in lots.conditions(proposal.lots)
        ),
        replaces=earlier.proposal.number if earlier else None,
    )


def _signature(row: SignOff) -> Signature:
    return Signature(
        proposal=row.proposal.number,
        role=row.role,
        name=row.name,
        username=row.user.username,
        at=_utc(row.created_at),
        comment=row.comment,
    )


def _utc(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
