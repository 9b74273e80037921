"""An evaluator's part. Everything that a price-blind person can read of an RFP comes from `sheet`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from core import audit
from core.models import User
from procurement.models import Rfp
from procurement.models.scoring import Mark, Seat
from procurement.records import rules
from procurement.tender.scoring.board import Board, Question
from procurement.tender.scoring.service import require_open, row_of
from tco.case import criteria
from tco.problems import BadInput
from tco.records import Entered, Key, Text
from tco.words import joined, say


class Declaration(Entered):
    conflicts: tuple[Text, ...]
    statement: Text | None = None


class Marks(Entered):
    scores: dict[Key, criteria.Mark]
    brief: int | None = None


def seats_of(user: User) -> QuerySet[Seat]:
    return Seat.serving().filter(user=user).select_related("rfp", "user")


def seat_for(user: User, rfp_id: int) -> Seat:
    # Only a lookup on the key itself knows that a number is too large for SQLite.
    return get_object_or_404(seats_of(user), rfp__pk=rfp_id)


def sheet(user: User, rfp_id: int) -> dict[str, Any]:
    """Plain data, so that no template or serializer can follow a relation to a price."""
    seat = seat_for(user, rfp_id)
    board = Board(seat.rfp)
    return {
        "id": rfp_id,
        "title": seat.rfp.title,
        **seat.record(),
        "vendors": board.vendors,
        "must_declare": not seat.declared_on or not set(board.vendors) <= set(seat.declared_for),
        "offers": [
            {
                "id": row.offer.key,
                "vendor": row.offer.record().vendor,
                "brief": row.brief.pk,
                "text": row.brief.text,
                "criteria": [_own(question, user) for question in row.questions],
            }
            for row in board.rows
            if row.brief
            and row.offer.record().vendor in seat.declared_for
            and not seat.conflicts_with(row.offer)
        ],
    }


def _own(question: Question, user: User) -> dict[str, Any]:
    """Others' reasons stay out: they may have seen prices."""
    mark, criterion = question.mark_by(user.pk), question.criterion
    return {
        "id": criterion.id,
        "name": criterion.name,
        "guide": criterion.guide,
        "required": criterion.measure == "evaluators",
        "mine": mark.record() if mark else None,
        "closed": bool(question.revealed),
        "agreed_points": question.agreed.points if question.agreed else None,
    }


@contextmanager
def _seated(user: User, rfp_id: int) -> Iterator[Seat]:
    """The RFP's lock, for someone who need not be a member."""
    with transaction.atomic():
        get_object_or_404(Rfp.objects.select_for_update(), pk=seat_for(user, rfp_id).rfp_id)
        seat = seat_for(user, rfp_id)
        require_open(seat.rfp)
        yield seat


def declare(user: User, rfp_id: int, data: object, seen: list[str] | None = None) -> Seat:
    """`seen` is the vendors that the person was asked about."""
    with _seated(user, rfp_id) as seat:
        declared, vendors, before = Declaration.load(data), Board(seat.rfp).vendors, seat.record()
        if seen is not None and not set(vendors) <= set(seen):
            raise BadInput("", say("Another vendor has bid meanwhile. Read the list again."))
        if unknown := sorted(set(declared.conflicts) - set(vendors)):
            raise BadInput(
                "conflicts", say("{0} has no offer. The vendors are: {1}.", unknown[0], joined(vendors))
            )
        if declared.conflicts and not declared.statement:
            raise BadInput("statement", say("Say what the interest is. The scorecard prints it."))
        seat.declared_on, seat.declared_for = timezone.localdate(), vendors
        seat.conflicts, seat.statement = sorted(set(declared.conflicts)), declared.statement or ""
        seat.save()
        audit.record(user, "conflicts.declared", seat.rfp.scope, seat, before, seat.record())
    return seat


def give_scores(user: User, rfp_id: int, offer: str, data: object) -> list[Mark]:
    """All or none. Each is final, so that nobody can move towards the others' once they are shown."""
    with _seated(user, rfp_id) as seat:
        rules.require_settled(seat.rfp)
        row, given = row_of(Board(seat.rfp), offer), Marks.load(data)
        if row.offer.record().vendor not in seat.declared_for:
            raise BadInput("", say("Declare your conflicts of interest first."))
        if seat.conflicts_with(row.offer):
            raise PermissionDenied(say("You declared an interest in this vendor, so can't score its offers."))
        if row.brief is None:
            raise BadInput("", say("Procurement has not yet released this offer for scoring."))
        if given.brief not in (None, row.brief.pk):
            raise BadInput("", say("The brief has changed meanwhile. Read it again, then send your scores."))
        if not given.scores:
            raise BadInput("scores", say("Give points and a reason for at least one criterion."))
        questions, marks = {question.criterion.id: question for question in row.questions}, []
        for name, score in given.scores.items():
            place, question = f"scores.{name}", questions.get(name)
            if question is None:
                raise BadInput(place, say("Must be one of: {0}.", joined(questions)))
            if question.mark_by(user.pk):
                raise BadInput(place, say("This is already scored, and a score is final."))
            if question.revealed:
                raise BadInput(place, say("The others' scores have been shown, so this takes no more."))
            marks.append(Mark.objects.create(**question.key, by=user, **score.dump()))
        # Members read the audit trail, so the points enter it only with the agreement.
        audit.record(user, "score.given", seat.rfp.scope, row.offer, after={"criteria": list(given.scores)})
    return marks
