"""The part of a case that shows when its rules were fixed and when its bids came."""

from datetime import UTC, datetime
from typing import Any

from procurement.models import OfferRevision, Rfp, Stage
from procurement.vendors import rounds, sealing, standing
from procurement.vendors.models import Bid


def history_of(rfp: Rfp) -> dict[str, Any]:
    """Leaves out the stage and who opened what, so that neither puts a result out of date."""
    if rfp.stage == Stage.DRAFT or not (versions := list(rfp.rules_versions.select_related("author"))):
        return {}
    deadlines, bids = list(rfp.deadlines.select_related("author")), list(sealing.readable(rfp))
    opens_at = {row.round: row.due_at for row in deadlines if row.sealed}
    history = {
        "versions": [
            {
                "version": row.number,
                "sha256": row.sha256,
                "at": _text(row.created_at),
                "by": str(row.author),
                "reason": row.reason,
                "rules": row.rules,
            }
            for row in versions
        ],
        "deadlines": [
            {
                "round": row.round,
                "at": _text(row.created_at),
                "by": str(row.author),
                "due": _text(row.due_at),
                "sealed": row.sealed,
                "reason": row.reason,
            }
            for row in deadlines
        ],
        "receipts": [receipt_of(bid) for bid in bids],
        "first_seen": _text(_first_seen(rfp, [opens_at.get(bid.round) or bid.received_at for bid in bids])),
        "standings": [
            {"offer": one.offer.key, "version": one.version, "basis": one.basis}
            for one in standing.standings(rfp)
        ],
        "earlier": [
            {"round": step.round, "next_round": step.next_round, "terms": step.before.spec | {"id": step.key}}
            for step in rounds.steps(rfp)
        ],
    }
    return {"history": history}


def receipt_of(bid: Bid) -> dict[str, Any]:
    return {
        "vendor": bid.bidder.name,
        "number": bid.number,
        "round": bid.round,
        "version": bid.rules_version,
        "at": _text(bid.received_at),
        "name": bid.file.name,
        "sha256": bid.file.sha256,
    }


def _first_seen(rfp: Rfp, bids_open_at: list[datetime]) -> datetime | None:
    """Whether or not anyone looked. A withdrawn offer counts, and so does a quote that was only previewed."""
    offers = OfferRevision.objects.filter(offer__rfp=rfp).order_by("id").values_list("created_at", flat=True)
    quotes = rfp.import_items.filter(kind="quote").values_list("batch__created_at", flat=True)
    return min([*bids_open_at, *offers[:1], *quotes[:1]], default=None)


def _text(time: datetime | None) -> str | None:
    return time.astimezone(UTC).isoformat() if time else None
