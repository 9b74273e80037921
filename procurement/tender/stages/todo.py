"""The next step of each stage."""

from collections.abc import Iterator

from django.urls import reverse

from procurement import evaluations
from procurement.models import Rfp, Stage
from procurement.records.todo import Todo
from procurement.tender.stages import actions, packs
from procurement.tender.stages.service import BIDDING


def todo(rfp: Rfp) -> Iterator[Todo]:
    page = reverse("procurement:stages", args=[rfp.pk])
    if packs.stopped(rfp):
        yield Todo("Make the RFP pack again", page, detail=actions.ACTIONS["retry_pack"].help, order=10)
    if rfp.amending:
        yield Todo("Finish the amendment and publish it", page, detail=rfp.amending, order=10)
    elif rfp.stage == Stage.DRAFT:
        detail = "This locks the rules and makes the pack for vendors. A quick comparison can skip it."
        yield Todo("Issue the RFP when its rules are ready", page, detail=detail, order=90)
    elif rfp.stage in BIDDING:
        deadline = rfp.deadlines.last()
        if deadline and (deadline.passed or deadline.due_at is None):
            detail = "The deadline has passed." if deadline.passed else "Once every vendor has answered."
            yield Todo("Close this round of bids", page, detail=detail, order=90)
    elif rfp.stage == Stage.BIDS_IN:
        yield Todo(
            "Move on to evaluation", page, detail="Once every file is imported or set aside.", order=90
        )
    elif rfp.stage == Stage.EVALUATION:
        latest = evaluations.latest_finished(rfp)
        if latest and evaluations.is_current(latest):
            yield Todo("Send for approval, or ask for best and final offers", page, order=90)
        else:
            yield Todo("Evaluate the offers", rfp.get_absolute_url(), detail="There is no current result.")
