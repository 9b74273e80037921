"""Moving an RFP from stage to stage."""

import secrets
from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from core import audit
from core.models import User
from procurement.models import Rfp, Stage
from procurement.models.stages import Deadline, RulesVersion, StageChange
from procurement.records.editing import as_editor
from procurement.records.members import tell
from procurement.records.rules import ENDED, moment, require_settled, rules_of
from procurement.tender import telling
from procurement.tender.scoring.board import without_anchors
from procurement.tender.stages import award, packs
from tco.case.history import rules_digest
from tco.problems import BadInput, Problem
from tco.words import listed, say

NEXT = {
    Stage.DRAFT: (Stage.ISSUED,),
    Stage.ISSUED: (Stage.BIDS_IN,),
    Stage.BIDS_IN: (Stage.EVALUATION, Stage.BEST_AND_FINAL),
    Stage.EVALUATION: (Stage.APPROVAL, Stage.BEST_AND_FINAL),
    Stage.BEST_AND_FINAL: (Stage.BIDS_IN,),
    Stage.APPROVAL: (Stage.AWARDED, Stage.EVALUATION),
}
"""Besides these, an RFP that has not ended can be cancelled."""
BIDDING = (Stage.ISSUED, Stage.BEST_AND_FINAL)
MAX_REASON = 2000
LAST_YEAR = 2200


def issue(actor: User, rfp: Rfp, due_at: datetime | None = None, sealed: bool = False) -> RulesVersion:
    """Locks the rules as version 1 and opens the first round of bids."""
    with as_editor(actor, rfp):
        _check_deadline(due_at, sealed)
        if rfp.stage != Stage.DRAFT:
            raise BadInput("", say("Only a draft can be issued. Someone may have issued this one meanwhile."))
        version = write_version(actor, rfp, "")
        enter(actor, rfp, Stage.ISSUED)
        _set_deadline(actor, rfp, 1, due_at, sealed)
        return version


def ask_best_and_final(actor: User, rfp: Rfp, due_at: datetime | None = None, sealed: bool = False) -> None:
    """Opens another round of bids."""
    with as_editor(actor, rfp):
        _check_deadline(due_at, sealed)
        enter(actor, rfp, Stage.BEST_AND_FINAL)
        row = _set_deadline(actor, rfp, rfp.deadlines.latest("id").round + 1, due_at, sealed)
        telling.deadline(row, is_new_round=True)


def extend_deadline(actor: User, rfp: Rfp, due_at: datetime | None, reason: str) -> None:
    with as_editor(actor, rfp):
        now = rfp.deadlines.last()
        if now is None or rfp.stage not in BIDDING or now.passed:
            # Sealed bids can be read once it has passed, so they could not be called sealed again.
            raise BadInput(
                "", say("No round is open. Close the bids and ask for best and final offers instead.")
            )
        if due_at is None or (now.due_at and due_at <= now.due_at):
            raise BadInput("due_at", say("Give a time later than the present deadline."))
        _check_deadline(due_at, now.sealed)
        row = _set_deadline(actor, rfp, now.round, due_at, now.sealed, reason_given(reason))
        telling.deadline(row, is_new_round=False)


def close_bids(actor: User, rfp: Rfp) -> None:
    with as_editor(actor, rfp):
        now = rfp.deadlines.last()
        if rfp.stage in BIDDING and now and now.due_at and not now.passed:
            raise BadInput(
                "", say("Vendors have until {0} to bid. Close the bids after that.", moment(now.due_at))
            )
        enter(actor, rfp, Stage.BIDS_IN)


def begin_evaluation(actor: User, rfp: Rfp, reason: str = "") -> None:
    """Going back from approval needs a reason."""
    with as_editor(actor, rfp):
        enter(actor, rfp, Stage.EVALUATION, reason_given(reason) if rfp.stage == Stage.APPROVAL else "")


def send_for_approval(actor: User, rfp: Rfp) -> None:
    with as_editor(actor, rfp):
        enter(actor, rfp, Stage.APPROVAL)


def cancel(actor: User, rfp: Rfp, reason: str) -> None:
    with as_editor(actor, rfp):
        enter(actor, rfp, Stage.CANCELLED, reason_given(reason))
        telling.ending(rfp)


def enter(actor: User, rfp: Rfp, stage: Stage, reason: str = "") -> None:
    """For a service that holds `locked` and has checked the actor, such as the award or a rejection."""
    before = Stage(rfp.stage)
    if before in ENDED:
        raise BadInput("", say("This RFP has ended, so its stage cannot change."))
    if stage != Stage.CANCELLED and stage not in NEXT[before]:
        raise BadInput(
            "", say("This RFP is at the stage “{0}”, and cannot go to “{1}”.", before.label, stage.label)
        )
    if stage in (Stage.BEST_AND_FINAL, Stage.APPROVAL):
        require_settled(rfp)
    if stage == Stage.AWARDED and (blockers := award.blockers(rfp)):
        raise BadInput.of(Problem("", blocker) for blocker in blockers)
    _move(actor, rfp, stage, reason)


def reach(actor: User, rfp: Rfp, stage: Stage, reason: str = "") -> None:
    """As `enter`, for sign-off, which may skip stages. One that ignores them is a draft until awarded."""
    if rfp.stage in BIDDING:
        raise BadInput("", say("A round of bids is open. Close it first, on the Stages tab."))
    if rfp.stage == Stage.DRAFT:
        if stage == Stage.AWARDED:
            _move(actor, rfp, stage, reason)
        return
    for now, following in ((Stage.BIDS_IN, Stage.EVALUATION), (Stage.EVALUATION, Stage.APPROVAL)):
        if rfp.stage == now and stage not in (now, following):
            enter(actor, rfp, following)
    if rfp.stage != stage or stage in ENDED:
        enter(actor, rfp, stage, reason)


def _move(actor: User, rfp: Rfp, stage: Stage, reason: str) -> None:
    before = Stage(rfp.stage)
    rfp.stage, rfp.amending = stage, "" if stage in ENDED else rfp.amending
    rfp.save(update_fields=["stage", "amending"])
    StageChange.objects.create(rfp=rfp, stage=stage, reason=reason, author=actor)
    after = {"stage": stage.value} | ({"reason": reason} if reason else {})
    audit.record(actor, "stage.changed", rfp.scope, rfp, {"stage": before.value}, after)
    _tell(actor, rfp, say("The RFP is now at the stage “{0}”", stage.label))


def write_version(actor: User, rfp: Rfp, reason: str) -> RulesVersion:
    """For a service that holds `locked`."""
    if not rfp.workloads.exists():
        raise BadInput("", say("There is nothing to bid for yet. Add a workload first."))
    if lacking := listed(without_anchors(rfp)):
        raise BadInput(
            "", say("The criteria give no cost anchors for {0}. Add them on the Scoring tab.", lacking)
        )
    last, rules = rfp.rules_versions.last(), rules_of(rfp)
    salt = (last and last.salt) or secrets.token_hex(16)
    version = rfp.rules_versions.create(
        number=last.number + 1 if last else 1,
        rules=rules,
        sha256=rules_digest(rules, salt),
        salt=salt,
        reason=reason,
        author=actor,
    )
    before = {"sha256": last.sha256, "rules": last.rules} if last else None
    after = {"sha256": version.sha256, "rules": rules, "reason": reason}
    audit.record(actor, "rules.amended" if last else "rules.issued", rfp.scope, version, before, after)
    packs.order(actor, version)
    if last:
        _tell(actor, rfp, say("The rules were amended to version {0}", version.number))
        telling.amendment(version)
    return version


def reason_given(reason: str) -> str:
    words = " ".join(reason.split())
    if not words:
        raise BadInput("reason", say("Give the reason. It stays on the record."))
    if len(words) > MAX_REASON or not words.isprintable():
        raise BadInput("reason", say("Keep the reason to {0} characters of plain text.", MAX_REASON))
    return words


def _tell(actor: User, rfp: Rfp, subject: str) -> None:
    tell(rfp, subject, reverse("procurement:stages", args=[rfp.pk]), body=rfp.title, but=actor)


def _check_deadline(due_at: datetime | None, sealed: bool) -> None:
    if sealed and due_at is None:
        raise BadInput("due_at", say("Sealed bids need a deadline at which they are opened."))
    if due_at is not None and due_at <= timezone.now():
        raise BadInput("due_at", say("That time has already passed. Give a deadline in the future."))
    if due_at is not None and due_at.year > LAST_YEAR:
        raise BadInput("due_at", say("Give a deadline no later than the year {0}.", LAST_YEAR))


def _set_deadline(
    actor: User, rfp: Rfp, round: int, due_at: datetime | None, sealed: bool, reason: str = ""
) -> Deadline:
    row = Deadline.objects.create(
        rfp=rfp, round=round, due_at=due_at, sealed=sealed, reason=reason, author=actor
    )
    after = {"due_at": due_at.isoformat() if due_at else None, "sealed": sealed, "reason": reason}
    audit.record(actor, "deadline.set", rfp.scope, row, after=after)
    return row
