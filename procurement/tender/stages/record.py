"""The part of a case that shows when its rules were fixed and when its bids came."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

from procurement.intake.receipts import accounting, rounds, standing
from procurement.models import OfferRevision, Rfp, Stage
from procurement.models.vendors import Bid, Clarification


def history_of(rfp: Rfp) -> dict[str, Any]:
    """Leaves out the stage and who opened what, so that neither puts a result out of date."""
    if rfp.stage == Stage.DRAFT or not (versions := list(rfp.rules_versions.select_related("author"))):
        return {}
    deadlines, accounts = list(rfp.deadlines.select_related("author")), accounting.accounts(rfp)
    bids = [one.bid for one in accounts]
    opens_at = {row.round: row.due_at for row in deadlines if row.sealed}
    history = {
        "versions": [
            {
                "version": row.number,
                "sha256": row.sha256,
                "salt": row.salt,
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
        "receipts": [_received(one) for one in accounts],
        "first_seen": _text(_first_seen(rfp, [opens_at.get(bid.round) or bid.received_at for bid in bids])),
        "standings": [
            {"offer": one.offer.key, "version": one.version, "basis": one.basis}
            for one in standing.standings(rfp)
        ],
        "earlier": list(_earlier(rfp)),
        "clarifications": [
            {"at": _text(row.created_at), "question": row.wording, "answer": row.text}
            for row in Clarification.published(rfp)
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


def _received(account: accounting.Account) -> dict[str, Any]:
    aside = account.set_aside
    return (
        receipt_of(account.bid)
        | {"state": account.state, "offers": [offer.key for offer in account.offers if not offer.withdrawn]}
        | ({"reason": aside.reason, "by": str(aside.author)} if aside else {})
    )


def _earlier(rfp: Rfp) -> Iterator[dict[str, Any]]:
    """Without evidence, so that both sides of a change are costed on the present evidence."""
    steps = rounds.steps(rfp)
    present = {offer.key: offer.spec for offer in rfp.offers.filter(withdrawn=False)} if steps else {}
    for step, following in zip_longest(steps, steps[1:]):
        before, after = (
            {name: value for name, value in one.spec.items() if name != "evidence"} | {"id": step.key}
            for one in (step.before, step.after)
        )
        later = following.before.spec if following and following.key == step.key else present[step.key]
        yield {
            "round": step.before.round,
            "next_round": step.after.round,
            "terms": before,
            "became": None if rounds.terms_of(after) == rounds.terms_of(later) else after,
            "changed_by": step.after.party,
            "author": step.names,
        }


def _first_seen(rfp: Rfp, bids_open_at: list[datetime]) -> datetime | None:
    """Whether or not anyone looked. A withdrawn offer counts, and so does a quote that was only previewed."""
    offers = OfferRevision.objects.filter(offer__rfp=rfp).order_by("id").values_list("created_at", flat=True)
    quotes = rfp.import_items.filter(kind="quote").values_list("batch__created_at", flat=True)
    return min([*bids_open_at, *offers[:1], *quotes[:1]], default=None)


def _text(time: datetime | None) -> str | None:
    return time.astimezone(UTC).isoformat() if time else None
