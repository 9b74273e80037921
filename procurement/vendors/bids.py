"""What the buyer does with bids: opening them, reading them into offers, and noting a reconfirmation."""

from typing import Any

from django.core.files.base import ContentFile

from core import audit, files
from core.models import StoredFile, User
from procurement import access
from procurement.editing import locked
from procurement.imports.models import Import, ImportItem
from procurement.imports.service import start_import
from procurement.models import Offer, Rfp
from procurement.stages.rules import ENDED
from procurement.stages.service import reason_given
from procurement.vendors.models import Bid, BidOpening, BidUse, Reconfirmation
from procurement.vendors.sealing import readable, replaced
from procurement.vendors.standing import unconfirmed
from tco.problems import BadInput


def listing(rfp: Rfp) -> list[dict[str, Any]]:
    """Every bid as a member may see it. Of a sealed one, that is who sent it and when."""
    open_ones = {bid.pk: bid for bid in readable(rfp)}
    old = replaced(open_ones.values())
    opened = set(BidOpening.objects.filter(bid__bidder__rfp=rfp).values_list("bid", flat=True))
    offers = dict(BidUse.objects.filter(bid__bidder__rfp=rfp).values_list("bid", "revision__offer__key"))
    rows = []
    for bid in Bid.objects.filter(bidder__rfp=rfp).select_related("bidder"):
        file = open_ones[bid.pk].file if bid.pk in open_ones else None
        rows.append(
            {
                "id": bid.pk,
                "vendor": bid.bidder.name,
                "receipt": bid.number,
                "round": bid.round,
                "rules_version": bid.rules_version,
                "received_at": bid.received_at,
                "sealed": file is None,
                "name": file.name if file else None,
                "sha256": file.sha256 if file else None,
                "replaced": bid.pk in old,
                "opened": bid.pk in opened,
                "offer": offers.get(bid.pk),
            }
        )
    return rows


def open_bid(actor: User, bid: Bid) -> StoredFile:
    with locked(actor, bid.bidder.rfp):
        _require_unsealed(bid)
        _note_opening(actor, bid, None)
    return bid.file


def read_bid(actor: User, bid: Bid) -> Import:
    """Sends it through the import page, so that the buyer answers its questions and the vendor does not."""
    rfp = bid.bidder.rfp
    with locked(actor, rfp, *access.EDITORS):
        _require_unsealed(bid)
        batch = start_import(actor, rfp, [(bid.file.name, ContentFile(files.read(bid.file)))])
        _note_opening(actor, bid, batch)
    return batch


def proposed_answers(item: ImportItem) -> dict[str, Any]:
    """For a quote that came in a bid: its vendor, and the offer that it most likely revises."""
    if (bid := _bid_of(item)) is None:
        return {}
    earlier = BidUse.objects.filter(bid__bidder=bid.bidder, revision__offer__withdrawn=False)
    keys = set(earlier.exclude(bid=bid).values_list("revision__offer__key", flat=True))
    return {"vendor": bid.bidder.name} | ({"revises": keys.pop()} if len(keys) == 1 else {})


def note_use(item: ImportItem, offer: Offer) -> None:
    """For the importer that has just made this offer's newest revision."""
    if (bid := _bid_of(item)) and offer.current:
        BidUse.objects.create(bid=bid, revision=offer.current)


def record_reconfirmation(actor: User, offer: Offer, reason: str, version: int) -> Reconfirmation:
    """For a vendor that confirmed by other means. `reason` says how, and `version` under which rules."""
    rfp = offer.rfp
    with locked(actor, rfp, *access.EDITORS):
        if version != (current := rfp.rules_versions.count()):
            raise BadInput(
                "version", f"The rules are now at version {current}. Ask the vendor about that one."
            )
        if rfp.stage in ENDED or offer not in unconfirmed(rfp):
            raise BadInput("", f"{offer} needs no reconfirmation.")
        row = rfp.reconfirmations.create(
            rules_version=version, offer=offer, author=actor, note=reason_given(reason)
        )
        audit.record(actor, "bid.reconfirmed", rfp.scope, row, after={"version": version, "note": row.note})
    return row


def _bid_of(item: ImportItem) -> Bid | None:
    return Bid.objects.filter(openings__batch=item.batch_id).select_related("bidder").first()


def _require_unsealed(bid: Bid) -> None:
    if not readable(bid.bidder.rfp).filter(pk=bid.pk).exists():
        raise BadInput("", "This bid is sealed. Nobody can open it before its deadline.")


def _note_opening(actor: User, bid: Bid, batch: Import | None) -> None:
    bid.openings.create(batch=batch, opened_by=actor)
    after = {"name": bid.file.name, "sha256": bid.file.sha256}
    audit.record(actor, "bid.opened", bid.bidder.rfp.scope, bid, after=after)
