"""Which version of the rules each offer stands under. An amendment leaves every offer one behind."""

from dataclasses import dataclass

from django.db.models import Min

from procurement.intake.receipts import accounting
from procurement.models import Offer, Rfp
from procurement.models.vendors import Bid, BidUse
from tco.words import as_source, say


@dataclass(frozen=True)
class Standing:
    offer: Offer
    version: int
    basis: str
    bid: Bid | None
    """The latest that it was read from."""


def standings(rfp: Rfp) -> list[Standing]:
    """The buyer's own edits to an offer confirm nothing: only the vendor's word does."""
    published = list(rfp.rules_versions.values_list("created_at", flat=True))
    uses = BidUse.objects.filter(bid__bidder__rfp=rfp).select_related("bid__bidder", "revision")
    bids = {use.revision.offer_id: use.bid for use in uses}
    confirmations = list(rfp.reconfirmations.select_related("author"))
    found = []
    live = rfp.offers.filter(withdrawn=False).order_by("id")
    for offer in live.annotate(entered=Min("revisions__created_at")):
        if bid := bids.get(offer.pk):
            version, basis = bid.rules_version, say("Read from receipt {0} of {1}.", bid.number, bid.bidder)
        elif version := sum(time <= offer.entered for time in published):
            basis = as_source("Entered by the buyer while this version was in force.")
        else:
            version, basis = 1, as_source("Entered by the buyer before the RFP was issued.")
        for one in confirmations:
            if one.rules_version <= version:
                continue
            if one.offer_id == offer.pk:
                version = one.rules_version
                basis = say("{0} recorded the vendor's confirmation: {1}", one.author, one.note)
            elif bid and one.bidder_id == bid.bidder_id:
                version, basis = one.rules_version, as_source("The vendor confirmed it on its link.")
        found.append(Standing(offer, version, basis, bid))
    return found


def unconfirmed(rfp: Rfp) -> list[Offer]:
    current = rfp.rules_versions.count()
    return [one.offer for one in standings(rfp) if one.version < current] if current > 1 else []


def awaited(rfp: Rfp) -> list[Offer]:
    """The unconfirmed offers whose vendor has not bid again. The others wait for the buyer to import."""
    if (current := rfp.rules_versions.count()) < 2:
        return []
    rebid = rebidders(rfp, current)
    behind = [one for one in standings(rfp) if one.version < current]
    return [one.offer for one in behind if not (one.bid and one.bid.bidder_id in rebid)]


def rebidders(rfp: Rfp, version: int) -> set[int]:
    """The vendors with a file under this version that the buyer has yet to deal with."""
    settled = [one.bid.pk for one in accounting.accounts(rfp) if one.state != "waiting"]
    pending = Bid.objects.filter(bidder__rfp=rfp, rules_version=version).exclude(pk__in=settled)
    return set(pending.values_list("bidder", flat=True))
