"""What bids are waiting for."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils import timezone

from procurement.intake.receipts import accounting, standing
from procurement.models import Rfp, Stage
from procurement.models.vendors import VendorQuestion
from procurement.records.additions import VENDORS, Todo
from procurement.records.rules import ENDED, moment
from procurement.tender import telling
from procurement.tender.stages.service import BIDDING
from tco.words import joined, say


def todo(rfp: Rfp) -> Iterator[Todo]:
    if rfp.stage == Stage.DRAFT:
        return
    page, bidders = reverse("procurement:bids", args=[rfp.pk]), list(rfp.bidders.all())
    mailed = telling.states(bidders)
    if names := joined(one.name for one in bidders if mailed[one.pk] == "failed"):
        yield Todo(
            say("Reach the vendors"), page, say("Mail to these has not arrived: {0}.", names), order=15
        )
    if rfp.stage in ENDED:
        return
    if VendorQuestion.objects.filter(bidder__rfp=rfp, clarifications=None).exists():
        yield Todo(say("Answer the vendors' questions"), page, say("Every vendor gets the answer."), order=25)
    deadline = rfp.deadlines.last()
    if rfp.stage in BIDDING and deadline and not deadline.passed:
        if rfp.stage == Stage.ISSUED and not bidders:
            yield Todo(say("Invite the vendors"), page, say("Each gets a link of its own."), order=20)
        invited = [one for one in bidders if not one.revoked]
        if short := [one.name for one in invited if one.expires_at < (deadline.due_at or timezone.now())]:
            detail = say("These links end before the round does: {0}.", joined(short))
            yield Todo(say("Give new links"), page, detail, order=20)
        if waiting := joined(map(str, rfp.bidders.filter(revoked=False).exclude(bids__round=deadline.round))):
            detail = say("Nothing yet in this round from: {0}.", waiting)
            yield Todo(say("Send a bid"), page, detail, order=30, turn=VENDORS)
        elif deadline.due_at:
            detail = say("It is {0}.", moment(deadline.due_at))
            yield Todo(say("Bid until the deadline"), page, detail, order=30, turn=VENDORS)
    if offers := joined(map(str, standing.awaited(rfp))):
        detail = say("Still to confirm: {0}.", offers)
        yield Todo(say("Reconfirm bids under the amended rules"), page, detail, order=35, turn=VENDORS)
    if vendors := joined(dict.fromkeys(bid.bidder.name for bid in accounting.waiting(rfp))):
        detail = say("There is no award while files from these vendors wait: {0}.", vendors)
        yield Todo(say("Import each bid, or set it aside"), page, detail, order=40)
