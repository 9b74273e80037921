"""Remember how a vendor's quote was corrected."""

import hashlib
from typing import Any

from core.models import User
from formats.quotes.records import Quote
from formats.tables import Row, plain
from procurement.intake.quotes.answers import LineAnswers
from procurement.models import Offer
from procurement.models.quotes import QuoteMapping

_KEPT = {"category", "per", "every"}


def recall(actor: User, header: Row, vendor: str | None = None) -> QuoteMapping | None:
    """The latest for this header, from the actor's own RFPs. Tables with none have nothing in common."""
    if not any(header.cells):
        return None
    known = QuoteMapping.objects.filter(header=_signature(header), rfp__memberships__user=actor)
    return (known.filter(vendor__iexact=vendor) if vendor else known).first()


def with_recalled(
    quote: Quote, mapping: QuoteMapping | None, said: dict[int, LineAnswers]
) -> dict[int, LineAnswers]:
    recalled = mapping.lines if mapping else {}
    return {
        line.row: LineAnswers.load(
            recalled.get(plain(line.description), {}) | said.get(line.row, LineAnswers()).dump()
        )
        for line in quote.items
    }


def last_quoted(offer: Offer) -> dict[str, Any]:
    """Empty for an offer that no quote was imported into."""
    last = QuoteMapping.objects.filter(revision__offer=offer).first()
    return (last and last.quoted) or {}


def remember(offer: Offer, quote: Quote, said: dict[int, LineAnswers], quoted: dict[str, Any]) -> None:
    lines = {
        plain(line.description): kept
        for line in quote.items
        if (kept := said[line.row].model_dump(include=_KEPT, exclude_none=True))
    }
    QuoteMapping.objects.create(
        rfp=offer.rfp,
        vendor=offer.record().vendor,
        revision=offer.current,
        quoted=quoted,
        header=_signature(quote.header),
        columns=quote.columns,
        lines=lines,
    )


def _signature(header: Row) -> str:
    return hashlib.sha256("|".join(map(plain, header.cells)).rstrip("|").encode()).hexdigest()
