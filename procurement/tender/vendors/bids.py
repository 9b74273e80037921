"""What the buyer does with a bid: open it, read it, set it aside, or note its reconfirmation."""

from typing import Any

from django.core.files.base import ContentFile
from django.db.models import Q

from core import audit, files
from core.models import Job, StoredFile, User
from procurement.intake.imports.service import discard_item, start_import
from procurement.intake.receipts import accounting
from procurement.intake.receipts.accounting import readable
from procurement.intake.receipts.standing import unconfirmed
from procurement.models import Offer, Rfp
from procurement.models.imports import Import, ItemState
from procurement.models.vendors import Bid, BidDecision, BidOpening, Reconfirmation
from procurement.records.editing import as_editor, locked
from procurement.records.rules import ENDED
from procurement.tender.stages.service import reason_given
from tco.problems import BadInput
from tco.words import say


def listing(rfp: Rfp) -> list[dict[str, Any]]:
    """Every bid as a member may see it. Of a sealed one, that is who sent it and when."""
    accounts = {one.bid.pk: one for one in accounting.accounts(rfp)}
    opened = set(BidOpening.objects.filter(bid__bidder__rfp=rfp).values_list("bid", flat=True))
    return [
        {
            "id": bid.pk,
            "vendor": bid.bidder.name,
            "receipt": bid.number,
            "round": bid.round,
            "rules_version": bid.rules_version,
            "received_at": bid.received_at,
            "sealed": (one := accounts.get(bid.pk)) is None,
            "name": one.bid.file.name if one else None,
            "sha256": one.bid.file.sha256 if one else None,
            "replaced": bool(one and one.replaced),
            "opened": bid.pk in opened,
            "offer": one.offers[-1].key if one and one.offers else None,
            "state": one.state if one else "sealed",
            "note": one.note if one else "",
            "reason": one.set_aside.reason if one and one.set_aside else None,
        }
        for bid in Bid.objects.filter(bidder__rfp=rfp).select_related("bidder")
    ]


def open_bid(actor: User, bid: Bid) -> StoredFile:
    with locked(actor, bid.bidder.rfp):
        _require_unsealed(bid)
        _note_opening(actor, bid, None)
    return bid.file


def read_bid(actor: User, bid: Bid) -> Import:
    """Sends it through the import page, so that the buyer answers its questions and the vendor does not."""
    rfp = bid.bidder.rfp
    with as_editor(actor, rfp):
        _require_unsealed(bid)
        accounting.require_in_force(bid)
        unfinished = Q(job__state__in=Job.UNFINISHED) | Q(items__state=ItemState.WAITING)
        if begun := rfp.imports.filter(unfinished, pk__in=bid.openings.values("batch")).first():
            return begun
        batch = start_import(actor, rfp, [(bid.file.name, ContentFile(files.read(bid.file)))])
        _note_opening(actor, bid, batch)
    return batch


def set_aside(actor: User, bid: Bid, reason: str) -> BidDecision:
    """Leaves out whatever of the file is not imported. Importing it later overrides this."""
    rfp = bid.bidder.rfp
    with as_editor(actor, rfp):
        _require_unsealed(bid)
        if bid not in accounting.waiting(rfp):
            raise BadInput("", say("This file is already imported, replaced or set aside."))
        row = bid.decisions.create(
            state=BidDecision.State.SET_ASIDE, reason=reason_given(reason), author=actor
        )
        for item in rfp.import_items.filter(batch__in=bid.openings.values("batch"), state=ItemState.WAITING):
            discard_item(actor, item)
        after = {"name": bid.file.name, "sha256": bid.file.sha256, "reason": row.reason}
        audit.record(actor, "bid.set_aside", rfp.scope, bid, after=after)
    return row


def record_reconfirmation(actor: User, offer: Offer, reason: str, version: int) -> Reconfirmation:
    """For a vendor that confirmed by other means. `reason` says how, and `version` under which rules."""
    rfp = offer.rfp
    with as_editor(actor, rfp):
        if version != (current := rfp.rules_versions.count()):
            raise BadInput(
                "version", say("The rules are now at version {0}. Ask the vendor about that one.", current)
            )
        if rfp.stage in ENDED or offer not in unconfirmed(rfp):
            raise BadInput("", say("{0} needs no reconfirmation.", offer))
        row = rfp.reconfirmations.create(
            rules_version=version, offer=offer, author=actor, note=reason_given(reason)
        )
        audit.record(actor, "bid.reconfirmed", rfp.scope, row, after={"version": version, "note": row.note})
    return row


def _require_unsealed(bid: Bid) -> None:
    if not readable(bid.bidder.rfp).filter(pk=bid.pk).exists():
        raise BadInput("", say("This bid is sealed. Nobody can open it before its deadline."))


def _note_opening(actor: User, bid: Bid, batch: Import | None) -> None:
    bid.openings.create(batch=batch, opened_by=actor)
    after = {"name": bid.file.name, "sha256": bid.file.sha256}
    audit.record(actor, "bid.opened", bid.bidder.rfp.scope, bid, after=after)
