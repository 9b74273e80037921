"""A quote that came in a vendor's bid. What the buyer types over it is kept apart from what it says."""

from dataclasses import replace
from typing import Any, cast

from core import files
from core.forms.versions import without
from core.models import StoredFile, User
from procurement.intake.quotes import service
from procurement.intake.quotes.draft import Draft, offer_spec
from procurement.intake.receipts import uses
from procurement.intake.receipts.rounds import terms_of
from procurement.models import Offer
from procurement.models.imports import ImportItem
from tco import case
from tco.problems import BadInput

_HOW_TO_READ_IT = (
    *("sheet", "header_row", "columns", "currency", "decimal_mark", "alternative", "exchange_rate"),
    *("revises", "keep_lines", "id", "vendor", "kind", "accelerator", "accelerators", "units"),
)
_WHERE_IT_GOES = ("site", "region", "country", "catalog")
"""A new offer can't do without these. In a revision they are the buyer's change."""
_CORRECTIONS = ("counted", "amount", "quantity", "renewal_amount", "upfront_share")


def import_item(actor: User, item: ImportItem, answers: dict[str, Any]) -> Offer:
    """Inside `locked`."""
    file = cast(StoredFile, item.file)
    quote = (actor, item.rfp, file.name, files.read(file))
    draft = service.preview_quote(*quote, answers)
    if (bid := uses.bid_of(item, draft.terms.vendor)) is None:
        return service.save_draft(actor, item.rfp, file.name, draft)
    if why := uses.objection(bid, item, part := _part(draft), draft.revised):
        raise BadInput("revises", why)
    try:
        unaided = service.preview_quote(*quote, _uncorrected(answers, draft))
        as_quoted = _priced(unaided) if unaided.quote else None
    except BadInput:
        as_quoted = None  # The file makes no offer without the buyer's answers.
    before = draft.revised.version if draft.revised else 0
    offer = service.save_draft(actor, item.rfp, file.name, draft)
    is_corrected = as_quoted and terms_of(as_quoted) != terms_of(offer.spec)
    uses.note_use(bid, offer, part, offer.version != before, as_quoted if is_corrected else None)
    return offer


def _part(draft: Draft) -> str:
    if not draft.is_one_of_several:
        return ""
    alternative = draft.said.alternative if draft.quote and draft.quote.alternatives else ""
    return f"{draft.table.sheet.name}: {alternative}"


def _uncorrected(answers: dict[str, Any], draft: Draft) -> dict[str, Any]:
    kept = (*_HOW_TO_READ_IT, *(() if draft.revised else _WHERE_IT_GOES))
    target = {"revises": draft.revised.key} if draft.revised else {"cleared": ["revises"]}
    lines = without(answers.get("lines", {}), _CORRECTIONS)
    return {name: answers[name] for name in kept if name in answers} | target | {"lines": lines}


def _priced(draft: Draft) -> dict[str, Any]:
    """A line whose price only the buyer gave is the buyer's."""
    lines = [line for line in draft.offer_lines if "amount" in line]
    return case.Offer.load(offer_spec(replace(draft, offer_lines=lines))).dump()
