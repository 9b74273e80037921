"""What bids are waiting for."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils import timezone

from procurement.models import Rfp, Stage
from procurement.stages.rules import ENDED
from procurement.stages.service import BIDDING, moment
from procurement.stages.todo import VENDORS, Task
from procurement.vendors import sealing, standing


def tasks(rfp: Rfp) -> Iterator[Task]:
    if rfp.stage == Stage.DRAFT or rfp.stage in ENDED:
        return
    page, deadline = reverse("procurement:bids", args=[rfp.pk]), rfp.deadlines.last()
    if rfp.stage in BIDDING and deadline and not deadline.passed:
        if rfp.stage == Stage.ISSUED and not rfp.bidders.exists():
            yield Task("Invite the vendors", page, detail="Each gets a link of its own.", order=20)
        invited = list(rfp.bidders.filter(revoked=False))
        if short := [one.name for one in invited if one.expires_at < (deadline.due_at or timezone.now())]:
            detail = f"These links end before the round does: {', '.join(short)}."
            yield Task("Give new links", page, detail=detail, order=20)
        if waiting := ", ".join(
            map(str, rfp.bidders.filter(revoked=False).exclude(bids__round=deadline.round))
        ):
            yield Task("Send a bid", page, VENDORS, f"Nothing yet in this round from: {waiting}.", 30)
        elif deadline.due_at:
            yield Task("Bid until the deadline", page, VENDORS, f"It is {moment(deadline.due_at)}.", 30)
    if offers := ", ".join(map(str, standing.unconfirmed(rfp))):
        yield Task(
            "Reconfirm bids under the amended rules", page, VENDORS, f"Still to confirm: {offers}.", 35
        )
    if vendors := ", ".join(dict.fromkeys(bid.bidder.name for bid in sealing.unopened(rfp))):
        yield Task("Open the bids", page, detail=f"There are unopened files from: {vendors}.", order=40)
