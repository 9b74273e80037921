from collections.abc import Iterator

from django.urls import reverse

from procurement.models import Rfp, Stage
from procurement.scoring.board import Board, criteria_of, without_anchors
from procurement.scoring.models import Seat
from procurement.stages.rules import ENDED
from procurement.stages.todo import Task


def tasks(rfp: Rfp) -> Iterator[Task]:
    criteria, url = criteria_of(rfp), reverse("procurement:scoring", args=[rfp.pk])
    if rfp.stage == Stage.DRAFT:
        if criteria is None:
            yield Task("Choose the scoring criteria", url, detail="Without any, the cheapest option leads.")
        elif without_anchors(rfp):
            yield Task(
                "Give every workload its cost anchors", url, detail="They lock when the RFP is issued."
            )
    if criteria is None or rfp.stage in ENDED:
        return
    board = Board(rfp)
    if not board.seats and rfp.stage in (Stage.DRAFT, Stage.ISSUED):
        return
    yield from panel_tasks(board)
    if names := ", ".join(str(seat) for seat in board.serving if owed_by(seat, board)):
        yield Task("Score the offers", url, turn="evaluators", detail=f"Waiting for {names}")


def panel_tasks(board: Board) -> Iterator[Task]:
    """Procurement's."""
    url = reverse("procurement:scoring", args=[board.rfp.pk])
    unagreed = [q for q in board.questions if q.criterion.measure == "evaluators" and not q.agreed]
    if any(not (question.awaited or question.given) for question in unagreed):
        yield Task("Name the evaluators", url)
    if unagreed and not all(row.brief for row in board.rows):
        yield Task("Release the offers for scoring", url)
    if any(question.can_be_shown for question in board.questions):
        yield Task("Show the evaluators' scores", url, detail="Once the panel is complete.")
    if any(question.revealed and not question.agreed for question in board.questions):
        yield Task("Agree the scores", url)


def owed_by(seat: Seat, board: Board) -> bool:
    """A measured criterion is owed only once someone else has scored it."""
    return any(
        seat in question.awaited and (question.criterion.measure == "evaluators" or question.given)
        for row in board.rows
        if row.brief
        for question in row.questions
    )
