"""What became of each file received. One that is not imported, replaced or set aside blocks the award."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from core import audit
from core.models import User
from procurement.models import Offer, Rfp
from procurement.models.imports import Import, ImportItem, ItemState
from procurement.models.stages import last_open_round
from procurement.models.vendors import Bid, BidDecision, BidUse
from tco.case.history import FileState
from tco.problems import BadInput
from tco.words import say


@dataclass(frozen=True)
class Account:
    bid: Bid
    state: FileState
    replaced: bool
    """An imported file can be replaced too."""
    offers: list[Offer]
    """Those that were read from it."""
    set_aside: BidDecision | None

    @property
    def note(self) -> str:
        """Why a file that was read still waits."""
        if self.state != "waiting" or not self.offers:
            return ""
        if all(offer.withdrawn for offer in self.offers):
            return say("Its offer was withdrawn. Restore the offer, or set the file aside with the reason.")
        return say("Only part of it is imported. Import the rest, or set it aside with the reason.")


def readable(rfp: Rfp) -> QuerySet[Bid]:
    """Those that the buyer may see. A sealed bid is no offer and no import, so nothing else can show it."""
    unsealed = Bid.objects.filter(bidder__rfp=rfp, round__lte=last_open_round(rfp))
    return unsealed.select_related("bidder", "file")


def replaced(bids: Iterable[Bid]) -> set[int]:
    """The ids of those that their vendor sent again, under the same name and in the same round."""
    names = {bid.pk: (bid.bidder_id, bid.round, bid.file.name) for bid in bids}
    return names.keys() - {name: pk for pk, name in sorted(names.items())}.values()


def accounts(rfp: Rfp) -> list[Account]:
    """Of every file that is not sealed."""
    if not (bids := list(readable(rfp))):
        return []
    old = replaced(bids)
    rows = BidDecision.objects.filter(bid__bidder__rfp=rfp).select_related("author")
    decisions = {row.bid_id: row for row in rows}
    offers, source = defaultdict[int, dict[int, Offer]](dict), {}
    uses = BidUse.objects.filter(bid__bidder__rfp=rfp).select_related("revision__offer")
    for use in uses.defer("as_quoted", "revision__spec"):
        offer = use.revision.offer
        offers[use.bid_id][offer.pk], source[offer.pk] = offer, use.bid_id
    found = []
    for bid in bids:
        decision, own = decisions.get(bid.pk), list(offers[bid.pk].values())
        # Withdrawing an offer takes a bid out of the award as surely as never reading it.
        dropped = bid.pk in source.values() and all(offer.withdrawn for offer in own)
        aside = decision if decision and decision.state == BidDecision.State.SET_ASIDE else None
        state: FileState = "replaced" if bid.pk in old else "waiting"
        if aside or (decision and not dropped):
            state = "set_aside" if aside else "imported"
        found.append(Account(bid, state, bid.pk in old, own, aside))
    return found


def waiting(rfp: Rfp) -> list[Bid]:
    return [one.bid for one in accounts(rfp) if one.state == "waiting"]


def undecided() -> QuerySet[Bid]:
    """For a list of many RFPs: the files, sealed or not, that are neither decided on nor replaced."""
    same = {name: OuterRef(name) for name in ("bidder", "round", "file__name")}
    return Bid.objects.filter(~Exists(Bid.objects.filter(**same, pk__gt=OuterRef("pk"))), decisions=None)


def bids_behind(item: ImportItem) -> list[Bid]:
    """The bid that it was read from; or else those with the same bytes, as after a download."""
    if opened := list(Bid.objects.filter(openings__batch=item.batch_id).select_related("bidder", "file")):
        return opened
    same = readable(item.rfp).filter(file__sha256__in=[item.sha256, *item.hashes.values()])
    return list({(bid.bidder_id, bid.file.sha256): bid for bid in same}.values())


def require_in_force(bid: Bid) -> None:
    sent_since = Bid.objects.filter(bidder=bid.bidder_id, round=bid.round, pk__gt=bid.pk)
    if newer := sent_since.filter(file__name=bid.file.name).last():
        why = say(
            "{0} has replaced this file. Import its receipt {1} on the Bids tab.", bid.bidder, newer.number
        )
        raise BadInput("", why)


def note_import(actor: User, item: ImportItem) -> None:
    """For an item that has just been applied."""
    for bid in bids_behind(item):
        last, batches = bid.decisions.last(), Import.objects.filter(pk__in=bid.openings.values("batch"))
        own = batches.filter(pk=item.batch_id).first()
        if last and last.state == BidDecision.State.IMPORTED:
            continue
        if own is None or _is_whole(own, list(batches)):
            bid.decisions.create(state=BidDecision.State.IMPORTED, author=actor)
            audit.record(actor, "bid.imported", item.rfp.scope, bid, after={"sha256": bid.file.sha256})


def _is_whole(batch: Import, readings: list[Import]) -> bool:
    """A zip's benchmark doesn't account for its quote, nor its quote for a PDF that nothing could read."""
    applied = ImportItem.objects.filter(batch__in=readings, state=ItemState.APPLIED).values("sha256")
    return not (batch.problems or batch.skipped or batch.items.exclude(sha256__in=applied).exists())


def bidders_of(item: ImportItem) -> list[str]:
    return list(dict.fromkeys(bid.bidder.name for bid in bids_behind(item)))
