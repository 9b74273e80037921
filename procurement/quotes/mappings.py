"""Remember how a vendor's quote was corrected."""

import hashlib

from core.models import User
from formats.quotes.records import Quote
from formats.tables import Row, plain
from procurement.models import Rfp
from procurement.quotes.answers import LineAnswers
from procurement.quotes.models import QuoteMapping

_KEPT = {"category", "per", "every"}


def recall(actor: User, header: Row, vendor: str | None = None) -> QuoteMapping | None:
    """The latest for this header, from the actor's own RFPs."""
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


def remember(rfp: Rfp, vendor: str, quote: Quote, said: dict[int, LineAnswers]) -> None:
    lines = {
        plain(line.description): kept
        for line in quote.items
        if (kept := said[line.row].model_dump(include=_KEPT, exclude_none=True))
    }
    QuoteMapping.objects.create(
        rfp=rfp, vendor=vendor, header=_signature(quote.header), columns=quote.columns, lines=lines
    )


def _signature(header: Row) -> str:
    return hashlib.sha256("|".join(map(plain, header.cells)).rstrip("|").encode()).hexdigest()
