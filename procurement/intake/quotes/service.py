"""Bytes to an offer revision."""

import hashlib
from copy import deepcopy
from typing import Any

from core import audit
from core.models import User
from formats.fields import printable
from formats.quotes.keeping import MAX_QUOTE_CELLS, reopen
from formats.quotes.records import Quote
from formats.source import Source
from procurement.intake.quotes import documents, mappings
from procurement.intake.quotes.answers import QuoteAnswers
from procurement.intake.quotes.draft import Draft, offer_spec
from procurement.intake.quotes.drafting import drafted
from procurement.intake.quotes.requirements import with_answers
from procurement.models import Offer, Rfp
from procurement.models.imports import ImportItem
from procurement.records import access, offers, rfps
from tco.problems import BadInput, Problem
from tco.words import say

MAX_QUOTE_BYTES = 10 * 2**20


def quote_source(name: str, content: bytes) -> Source:
    """With limits of its own, since each preview proves it again. The file is opened once, by the job."""
    if len(content) > MAX_QUOTE_BYTES:
        raise BadInput(name, say("Is larger than a quote's limit of 10 MiB. Save the price sheet alone."))
    source = Source(printable(name), content, max_cells=MAX_QUOTE_CELLS)
    items = ImportItem.objects.filter(kind=Quote.kind, sha256=hashlib.sha256(content).hexdigest())
    if item := items.exclude(text__in=("", "null")).last():
        reopen(source, item.data)
    return source


def preview_quote(
    actor: User, rfp: Rfp, name: str, content: bytes, answers: dict[str, Any] | None = None
) -> Draft:
    access.require(actor, rfp, *access.EDITORS)
    return drafted(actor, rfp, quote_source(name, content), QuoteAnswers.load(answers or {}))


def save_draft(actor: User, rfp: Rfp, name: str, draft: Draft) -> Offer:
    """For a draft that was made inside the same `locked`. Refuses while a question or flag is open."""
    unconfirmed = [] if draft.terms.confirmed else [Problem("confirmed", flag) for flag in draft.flags]
    if draft.problems or unconfirmed or draft.quote is None:
        raise BadInput.of([*draft.problems, *unconfirmed])
    if draft.unrated:
        terms = deepcopy(rfp.terms)
        terms["rfp"].setdefault("fx", {})[draft.unrated] = {"rate": draft.terms.exchange_rate}
        rfps.update_rfp(actor, rfp, terms)
    file = documents.stored(name, draft.source.content)
    spec = documents.listing(with_answers(offer_spec(draft), draft.source), file)
    offer = (
        offers.revise_offer(actor, draft.revised, spec)
        if draft.revised
        else offers.add_offer(actor, rfp, spec)
    )
    offer.documents.get_or_create(file=file, defaults={"added_by": actor})
    mappings.remember(offer, draft.quote, draft.corrections, draft.quoted)
    audit.record(
        actor, "quote.imported", rfp.scope, offer, after={"sha256": file.sha256, "confirmed": draft.flags}
    )
    return offer
