"""What bids are waiting for."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils import timezone

from procurement.intake.receipts import accounting, standing
from procurement.models import Rfp, Stage
from procurement.models.vendors import VendorQuestion
from procurement.records.rules import ENDED, moment
from procurement.records.todo import VENDORS, Todo
from procurement.tender import telling
from procurement.tender.stages.service import BIDDING


def todo(rfp: Rfp) -> Iterator[Todo]:
    if rfp.stage == Stage.DRAFT:
        return
    page, bidders = reverse("procurement:bids", args=[rfp.pk]), list(rfp.bidders.all())
    mailed = telling.states(bidders)
    if names := ", ".join(one.name for one in bidders if mailed[one.pk] == "failed"):
        yield Todo("Reach the vendors", page, detail=f"Mail to these has not arrived: {names}.", order=15)
    if rfp.stage in ENDED:
        return
    if VendorQuestion.objects.filter(bidder__rfp=rfp, clarifications=None).exists():
        yield Todo("Answer the vendors' questions", page, detail="Every vendor gets the answer.", order=25)
    deadline = rfp.deadlines.last()
    if rfp.stage in BIDDING and deadline and not deadline.passed:
        if rfp.stage == Stage.ISSUED and not bidders:
            yield Todo("Invite the vendors", page, detail="Each gets a link of its own.", order=20)
        invited = [one for one in bidders if not one.revoked]
        if short := [one.name for one in invited if one.expires_at < (deadline.due_at or timezone.now())]:
            detail = f"These links end before the round does: {', '.join(short)}."
            yield Todo("Give new links", page, detail=detail, order=20)
        if waiting := ", ".join(
            map(str, rfp.bidders.filter(revoked=False).exclude(bids__round=deadline.round))
        ):
            yield Todo("Send a bid", page, VENDORS, f"Nothing yet in this round from: {waiting}.", 30)
        elif deadline.due_at:
            yield Todo("Bid until the deadline", page, VENDORS, f"It is {moment(deadline.due_at)}.", 30)
    if offers := ", ".join(map(str, standing.awaited(rfp))):
        yield Todo(
            "Reconfirm bids under the amended rules", page, VENDORS, f"Still to confirm: {offers}.", 35
        )
    if vendors := ", ".join(dict.fromkeys(bid.bidder.name for bid in accounting.waiting(rfp))):
        detail = f"There is no award while files from these vendors wait: {vendors}."
        yield Todo("Import each bid, or set it aside", page, detail=detail, order=40)
