"""How an RFP ended for one vendor. It names no rival and gives no figure."""

from typing import Literal

from procurement.intake.receipts import accounting
from procurement.models import Rfp, Stage
from procurement.models.vendors import Bid, Bidder, BidUse
from tco.case.senders import same_vendor
from tco.words import say

Outcome = Literal["won", "lost", "awarded", "cancelled"]
WORDS: dict[Outcome, str] = {
    "won": say("The buyer has chosen your bid for all or part of this RFP, and will contact you."),
    "lost": say("The buyer has awarded this RFP, and your bid was not chosen. You can ask for a debrief."),
    "awarded": say("The buyer has awarded this RFP. Ask the buyer if you need to know more."),
    "cancelled": say("The buyer has cancelled this RFP, and will make no award."),
}


def outcomes(rfp: Rfp, awards_back: int = 0) -> dict[int, Outcome]:
    """By bidder. Empty until the RFP ends."""
    bidders = list(rfp.bidders.all())
    if rfp.stage == Stage.CANCELLED and not awards_back:
        return {bidder.pk: "cancelled" for bidder in bidders}
    if not (awards := list(rfp.awards.select_related("proposal")[awards_back : awards_back + 1])):
        return {}
    winners = {_bidder_of(rfp, lot.offer, bidders) for lot in awards[0].proposal.lots}
    bid = set(Bid.objects.filter(bidder__rfp=rfp).values_list("bidder", flat=True))
    if None in winners:
        # A file that was set aside may have been typed in as the winning offer, under another name.
        bid -= {one.bid.bidder_id for one in accounting.accounts(rfp) if one.state == "set_aside"}
    return {one.pk: "won" if one.pk in winners else "lost" if one.pk in bid else "awarded" for one in bidders}


def _bidder_of(rfp: Rfp, key: str, bidders: list[Bidder]) -> int | None:
    if (offer := rfp.offers.filter(key=key).first()) is None:
        return None
    if use := BidUse.objects.filter(revision__offer=offer).select_related("bid").last():
        return use.bid.bidder_id
    return next((one.pk for one in bidders if same_vendor(one.name, offer.record().vendor)), None)
