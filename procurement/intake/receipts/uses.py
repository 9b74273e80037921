"""Which offer a vendor's quote may be read into, so that none is doubled or put back to an older bid."""

from typing import Any

from procurement.intake.receipts.accounting import bids_behind
from procurement.models import Offer
from procurement.models.imports import ImportItem
from procurement.models.vendors import Bid, BidUse
from tco.case.senders import same_vendor
from tco.words import say


def bid_of(item: ImportItem, vendor: str | None = None) -> Bid | None:
    """`vendor` decides between bidders that sent the same bytes."""
    bids = bids_behind(item)
    if len(bids) > 1:
        bids = [bid for bid in bids if same_vendor(bid.bidder.name, vendor or "")]
    return bids[0] if bids else None


def proposed_answers(item: ImportItem) -> dict[str, Any]:
    """For a quote that came in a bid: its vendor, and the offer that it most likely revises."""
    if (bid := bid_of(item)) is None:
        return {}
    uses = _live_uses(bid)
    sources = {use.revision.offer_id: use for use in uses}.values()
    # A second file of one round is another offer, unless it takes the first one's place.
    rebid = [use for use in sources if use.bid.round < bid.round] if len(sources) == 1 else []
    likely = [use for use in uses if _is_same_quote(use, bid, item)] or rebid
    keys = set(_holders(item)) or {use.revision.offer.key for use in likely}
    is_clear = len(keys) == 1 and not any(use.part and use.bid == bid for use in likely)
    return {"vendor": bid.bidder.name} | ({"revises": keys.pop()} if is_clear else {})


def objection(bid: Bid, item: ImportItem, part: str, revised: Offer | None) -> str:
    """To reading this part of the bid into `revised`, or into a new offer. Empty if there is none."""
    if revised is None:
        if not part and (holders := _holders(item)):
            return say("This file is {0} already. Revise that offer.", holders[0])
        for use in _live_uses(bid):
            if use.part == part and _is_same_quote(use, bid, item):
                named = (use.bid.number, bid.bidder, use.revision.offer)
                return say("Receipt {0} of {1} is {2} already. Revise that offer.", *named)
    elif last := BidUse.objects.filter(revision__offer=revised).last():
        if last.bid.bidder_id != bid.bidder_id:
            return say("{0} is the bid of {1}, not of {2}.", revised, last.bid.bidder, bid.bidder)
        if last.bid.round > bid.round:
            return say("{0} holds a bid of a later round. Set this file aside on the Bids tab.", revised)
        if last.bid.received_at > bid.received_at:
            return say("{0} holds a file that was sent later. Set this file aside on the Bids tab.", revised)
    return ""


def note_use(bid: Bid, offer: Offer, part: str, is_new_revision: bool, as_quoted: object) -> None:
    """Reading a file again with other answers is the buyer's change, not the vendor's."""
    is_first = not bid.uses.filter(revision__offer=offer, part=part).exists()
    if offer.current and (is_first or is_new_revision):
        by_vendor = is_first and is_new_revision
        bid.uses.create(
            revision=offer.current, part=part, by_vendor=by_vendor, as_quoted=as_quoted if by_vendor else None
        )


def _holders(item: ImportItem) -> list[str]:
    """The offers that the buyer made from its own copy of the file, before the bid could be read."""
    holders = item.rfp.offers.filter(withdrawn=False, documents__file__sha256=item.sha256)
    from_bids = BidUse.objects.filter(bid__bidder__rfp=item.rfp_id).values("revision__offer")
    return list(dict.fromkeys(holders.exclude(pk__in=from_bids).values_list("key", flat=True)))


def _live_uses(bid: Bid) -> list[BidUse]:
    own = BidUse.objects.filter(bid__bidder=bid.bidder_id, revision__offer__withdrawn=False)
    return list(own.select_related("bid__file", "revision__offer"))


def _is_same_quote(use: BidUse, bid: Bid, item: ImportItem) -> bool:
    """The same bytes, or the file that this one replaces. A zip may hold several quotes."""
    response = use.revision.record.response
    documents = response.documents if response else ()
    replaces = (use.bid.round, use.bid.file.name) == (bid.round, bid.file.name)
    name = item.file.name if item.file and replaces else None
    return any(one.sha256 == item.sha256 or one.name == name for one in documents)
