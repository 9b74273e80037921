"""Quotes on the import page."""

from typing import Any, cast

from django.http import HttpResponse

from core.models import User
from formats.finding import Found
from formats.quotes.records import Quote, shown
from formats.tables import sheets
from procurement.intake.imports.base import Applied, Importer, Staged
from procurement.intake.quotes import bids, service
from procurement.intake.quotes.answers import QuoteAnswers
from procurement.intake.quotes.preview import preview_page
from procurement.intake.receipts import uses
from procurement.models.imports import ImportItem
from procurement.web.visits import Visit
from tco.words import say


class QuoteImporter(Importer):
    kind = Quote.kind
    noun = say("Quote")
    questions = QuoteAnswers

    def stage(self, found: Found) -> Staged:
        quote, content = cast(Quote, found.reading), found.original() if found.original else b""
        sheets(service.quote_source(found.name, content))  # refuses now what the preview could not open
        return Staged(
            summary=say("Price lines: {0}.", len(quote.items)),
            data=None,
            kept=content,
            facts=[
                (say("Currency"), quote.currency or say("Not stated")),
                (say("Total before tax"), shown(quote.total) or say("Not known")),
            ],
            columns=(say("Description"), say("Quantity"), say("Unit price"), say("Amount")),
            rows=[
                [line.facts()[key] or "–" for key in ("description", "quantity", "unit_price", "amount")]
                for line in quote.items
            ],
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        versions = dict(item.rfp.offers.values_list("pk", "current__number"))
        offer = bids.import_item(actor, item, answers)
        if versions.get(offer.pk) == offer.version:
            return Applied(
                say("{0} already holds this quote, so nothing has changed.", offer), offer.get_absolute_url()
            )
        return Applied(
            say("The quote is saved as revision {0} of {1}.", offer.version, offer), offer.get_absolute_url()
        )

    def proposed(self, item: ImportItem) -> dict[str, Any]:
        return uses.proposed_answers(item)

    def page(self, visit: Visit, item: ImportItem) -> HttpResponse:
        return preview_page(visit, item, self)
