from collections.abc import Iterator

from django.urls import reverse

from procurement.models import Rfp, Stage
from procurement.models.scoring import Seat
from procurement.records.additions import Todo
from procurement.records.rules import ENDED
from procurement.tender.scoring.board import Board, criteria_of, without_anchors
from tco.words import joined, say, spelled


def todo(rfp: Rfp) -> Iterator[Todo]:
    criteria, url = criteria_of(rfp), reverse("procurement:scoring", args=[rfp.pk])
    if rfp.stage == Stage.DRAFT:
        if criteria is None:
            yield Todo(
                say("Choose the scoring criteria"), url, say("Without any, the cheapest option leads.")
            )
        elif without_anchors(rfp):
            yield Todo(
                say("Give every workload its cost anchors"), url, say("They lock when the RFP is issued.")
            )
    if criteria is None or rfp.stage in ENDED:
        return
    board = Board(rfp)
    if not board.seats and rfp.stage in (Stage.DRAFT, Stage.ISSUED):
        return
    yield from panel_todo(board)
    if names := joined(str(seat) for seat in board.serving if owed_by(seat, board)):
        yield Todo(say("Score the offers"), url, say("Waiting for {0}", names), turn=spelled("evaluators"))


def panel_todo(board: Board) -> Iterator[Todo]:
    """Procurement's."""
    url = reverse("procurement:scoring", args=[board.rfp.pk])
    unagreed = [q for q in board.questions if q.criterion.measure == "evaluators" and not q.agreed]
    if any(not (question.awaited or question.given) for question in unagreed):
        yield Todo(say("Name the evaluators"), url)
    if unagreed and not all(row.brief for row in board.rows):
        yield Todo(say("Release the offers for scoring"), url)
    if any(question.can_be_shown for question in board.questions):
        yield Todo(say("Show the evaluators' scores"), url, say("Once the panel is complete."))
    if any(question.revealed and not question.agreed for question in board.questions):
        yield Todo(say("Agree the scores"), url)


def owed_by(seat: Seat, board: Board) -> bool:
    """A measured criterion is owed only once someone else has scored it."""
    return any(
        seat in question.awaited and (question.criterion.measure == "evaluators" or question.given)
        for row in board.rows
        if row.brief
        for question in row.questions
    )
