"""The next step of each stage."""

from collections.abc import Iterator

from django.urls import reverse

from procurement import evaluations
from procurement.models import Rfp, Stage
from procurement.records.additions import Todo
from procurement.tender.stages import actions, packs
from procurement.tender.stages.service import BIDDING
from tco.words import say


def todo(rfp: Rfp) -> Iterator[Todo]:
    page = reverse("procurement:stages", args=[rfp.pk])
    if packs.stopped(rfp):
        yield Todo(say("Make the RFP pack again"), page, actions.ACTIONS["retry_pack"].help, order=10)
    if rfp.amending:
        yield Todo(say("Finish the amendment and publish it"), page, rfp.amending, order=10)
    elif rfp.stage == Stage.DRAFT:
        detail = say("This locks the rules and makes the pack for vendors. A quick comparison can skip it.")
        yield Todo(say("Issue the RFP when its rules are ready"), page, detail, order=90)
    elif rfp.stage in BIDDING:
        deadline = rfp.deadlines.last()
        if deadline and (deadline.passed or deadline.due_at is None):
            why = (
                say("The deadline has passed.") if deadline.passed else say("Once every vendor has answered.")
            )
            yield Todo(say("Close this round of bids"), page, why, order=90)
    elif rfp.stage == Stage.BIDS_IN:
        yield Todo(say("Move on to evaluation"), page, say("Once every file is imported or set aside."), 90)
    elif rfp.stage == Stage.EVALUATION:
        latest = evaluations.latest_finished(rfp)
        if latest and evaluations.is_current(latest):
            yield Todo(say("Send for approval, or ask for best and final offers"), page, order=90)
        else:
            yield Todo(say("Evaluate the offers"), rfp.get_absolute_url(), say("There is no current result."))
