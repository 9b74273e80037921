"""Procurement's part: the criteria, the panel, the briefs and the agreed scores."""

from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from pydantic import AfterValidator, Field

from core import audit
from core.forms.form import check_version
from core.models import AuditEvent, User
from core.notifications.service import notify
from procurement.models import Rfp
from procurement.models.scoring import Agreement, Brief, Seat, Showing
from procurement.records import rfps, rules
from procurement.records.editing import as_editor
from procurement.tender.scoring import briefs
from procurement.tender.scoring.board import Board, Question, Row
from tco.case.criteria import Criteria, Mark
from tco.problems import BadInput
from tco.records import About, Entered, printable
from tco.words import say


class Release(Entered):
    text: Annotated[str, Field(min_length=1, max_length=200_000), AfterValidator(printable), About("Brief")]


def set_criteria(actor: User, rfp: Rfp, data: object, version: int | None = None) -> Rfp:
    """None removes them."""
    with as_editor(actor, rfp):
        criteria = None if data is None else Criteria.load(data).dump()
        check_version(version, rfp.version, rfp.sections.get("criteria", {}))
        return rfps.update_rfp(actor, rfp, rfp.terms | {"criteria": criteria})


def require_open(rfp: Rfp) -> None:
    if rfp.stage in rules.ENDED:
        raise BadInput("", say("Scoring is closed, because this RFP has ended."))


def add_evaluator(actor: User, rfp: Rfp, user: User, *, price_blind: bool) -> Seat:
    with as_editor(actor, rfp):
        require_open(rfp)
        if Seat.serving().filter(rfp=rfp, user=user).exists():
            raise BadInput("user", say("{0} is already an evaluator.", user))
        member = rfp.memberships.filter(user=user).exists()
        if price_blind and (member or _was_member(rfp, user)):
            raise BadInput(
                "user", say("{0} is or was a member of this RFP, so may have seen its prices.", user)
            )
        if not price_blind and not member:
            raise BadInput(
                "user", say("{0} is not a member. Add them as one first, or as price-blind.", user)
            )
        if not user.is_active:
            raise BadInput("user", say("The account of {0} is deactivated.", user))
        seat = Seat.objects.create(rfp=rfp, user=user, price_blind=price_blind)
        audit.record(actor, "evaluator.added", rfp.scope, seat, after={"price_blind": price_blind})
        _tell([user], rfp, say("You are an evaluator of {0}", rfp.title))
    return seat


def _tell(users: list[User], rfp: Rfp, subject: str) -> None:
    # Without the RFP's scope, which only its members can read.
    notify(users, subject, path=reverse("procurement:score_sheet", args=[rfp.pk]))


def _was_member(rfp: Rfp, user: User) -> bool:
    """The trail names a removed member as text, so every name that the account has had counts."""
    renamings = AuditEvent.objects.filter(action="user.changed", subject=user.username)
    earlier = (each.before.get("first_name") for each in renamings if each.before)
    names = {str(user), user.username, *filter(None, earlier)}
    traces = Q(action="member.removed", subject__in=names) | Q(action="rfp.created", actor=user)
    return AuditEvent.objects.filter(traces, scope=rfp.scope).exists()


def remove_evaluator(actor: User, rfp: Rfp, username: str) -> None:
    """The scores that they gave stay."""
    with as_editor(actor, rfp):
        require_open(rfp)
        seat = next((s for s in Board(rfp).seats if s.active and s.user.username == username), None)
        if seat is None:
            raise BadInput("user", say("That person is not an evaluator."))
        seat.active = False
        seat.save()
        audit.record(actor, "evaluator.removed", rfp.scope, seat)


def row_of(board: Board, offer: str) -> Row:
    if row := next((row for row in board.rows if row.offer.key == offer), None):
        return row
    raise Http404


def question_of(board: Board, offer: str, criterion: str) -> Question:
    if found := next((q for q in row_of(board, offer).questions if q.criterion.id == criterion), None):
        return found
    raise Http404


def release_brief(actor: User, rfp: Rfp, offer: str, data: object, seen: str = "") -> Brief:
    """`seen` is the hash of the draft that the text was edited from."""
    with as_editor(actor, rfp):
        require_open(rfp)
        board = Board(rfp)
        row = row_of(board, offer)
        text, record = Release.load(data).text, row.offer.record()
        drafted = briefs.draft_sha256(record)
        if seen and seen != drafted:
            raise BadInput(
                "", say("The offer has changed meanwhile. Open its brief again, and read it anew.")
            )
        briefs.check_no_price(text, record)
        brief = Brief.objects.create(offer=row.offer, draft_sha256=drafted, text=text, by=actor)
        audit.record(actor, "brief.released", rfp.scope, brief, row.brief and row.brief.text, text)
        able = [seat.user for seat in board.serving if not seat.conflicts_with(row.offer)]
        _tell(able, rfp, say("{0} is ready for your scores in {1}", row.offer, rfp.title))
    return brief


def show_scores(actor: User, rfp: Rfp) -> list[Showing]:
    """Says that the panel is complete for whatever all of it has scored. Nobody can score those again."""
    with as_editor(actor, rfp):
        require_open(rfp)
        if not (ready := [question for question in Board(rfp).questions if question.can_be_shown]):
            raise BadInput("", say("Every evaluator must give their own score before any is shown."))
        return [_show(actor, question) for question in ready]


def _show(actor: User, question: Question) -> Showing:
    row = Showing.objects.create(**question.key, scorers=[mark.by_id for mark in question.given])
    after = {"evaluators": [str(mark.by) for mark in question.given]}
    audit.record(actor, "scores.shown", question.offer.rfp.scope, row, after=after)
    return row


def agree(actor: User, rfp: Rfp, offer: str, criterion: str, data: object) -> Agreement:
    """Records what the panel agreed. A later agreement replaces it in results, and both are kept."""
    with as_editor(actor, rfp):
        require_open(rfp)
        rules.require_settled(rfp)
        question = question_of(Board(rfp), offer, criterion)
        if actor.pk in question.recused:
            raise PermissionDenied(say("You declared an interest in this vendor, so can't record its score."))
        if question.can_be_shown:
            _show(actor, question)  # The agreement prints them.
            question = question_of(Board(rfp), offer, criterion)
        if not (marks := question.revealed):
            raise BadInput("", say("Every evaluator must give their own score before one is agreed."))
        given = {"originals": [mark.record() for mark in marks], "scorers": [mark.by_id for mark in marks]}
        agreement = Agreement.objects.create(**question.key, by=actor, **given, **Mark.load(data).dump())
        before = question.agreed and question.agreed.record()
        audit.record(actor, "score.agreed", rfp.scope, agreement, before, agreement.record())
    return agreement
