from collections.abc import Iterator

from django.urls import reverse

from procurement.models import Rfp, Stage
from procurement.scoring.board import Board, criteria_of, without_anchors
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
    if criteria is None or rfp.stage not in (Stage.BIDS_IN, Stage.EVALUATION, Stage.BEST_AND_FINAL):
        return
    board = Board(rfp)
    unagreed = [q for q in board.questions if q.criterion.measure == "evaluators" and not q.agreed]
    if not unagreed:
        return
    if not any(seat.active for seat in board.seats):
        yield Task("Name the evaluators", url)
    if not all(row.brief for row in board.rows):
        yield Task("Release the offers for scoring", url)
    if any(question.awaited for question in unagreed):
        yield Task("Score the offers", url, turn="evaluators")
    if any(question.revealed for question in unagreed):
        yield Task("Agree the scores", url)
