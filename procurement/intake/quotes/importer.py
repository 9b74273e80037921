"""Quotes on the import page."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from django.http import HttpResponse

from core import files
from core.models import StoredFile, User
from formats.finding import Found
from formats.prices import tokens
from formats.quotes.attempts import read_quote
from formats.quotes.currencies import MONEY
from formats.quotes.headers import key_of
from formats.quotes.keeping import kept_sheets, unread_sheets
from formats.quotes.records import Quote, shown
from formats.quotes.sources import is_document, quote_sheets
from formats.quotes.words import PRICES
from formats.readers import READERS
from formats.source import Source
from formats.tables import is_workbook
from procurement.intake.imports.base import Applied, Importer, Staged
from procurement.intake.imports.service import apply_item
from procurement.intake.imports.views import after_applying
from procurement.intake.quotes import bids, form, service, taxes, typed
from procurement.intake.quotes.answers import QuoteAnswers
from procurement.intake.quotes.draft import Draft
from procurement.intake.quotes.original import Original
from procurement.intake.receipts import uses
from procurement.models.imports import ImportItem
from procurement.web.visits import Visit
from tco.case.lines import REQUIRED
from tco.problems import BadInput, Problem
from tco.words import say


class QuoteImporter(Importer):
    kind = Quote.kind
    noun = say("Quote")
    questions = QuoteAnswers

    def stage(self, found: Found) -> Staged:
        quote, content = cast(Quote, found.reading), found.original() if found.original else b""
        source = service.quote_source(found.name, content)
        if quote.opened is None:
            quote_sheets(source)  # refuses now what the preview could not open
        return Staged(
            summary=say("Price lines: {0}.", len(quote.items)),
            data=quote.opened,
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

    def rescue(self, source: Source, why: BadInput) -> tuple[Found, Staged] | None:
        """It is kept, to type its lines beside. A table with no prices is not, as it might hold prompts."""
        if len(source.content) > service.MAX_QUOTE_BYTES or not (
            is_document(source) or _shows_prices(source)
        ):
            return None
        if tokens.recognises(source):  # Its refusal says where they go. A preview would add them up.
            return None
        content = source.content
        hashes = {source.name: hashlib.sha256(content).hexdigest()}
        found = Found(source.name, typed.blank_quote(), hashes, lambda: content)
        summary = why.problems[0].message
        return found, Staged(
            summary=summary, data=unread_sheets(source), kept=content, hints={"unread": True}
        )

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        versions = dict(item.rfp.offers.values_list("pk", "current__number"))
        offer = bids.import_item(actor, item, answers)
        if versions.get(offer.pk) == offer.version:
            return Applied(say("{0} already holds this quote, so nothing has changed.", offer), offer)
        return Applied(say("The quote is saved as revision {0} of {1}.", offer.version, offer), offer)

    def proposed(self, item: ImportItem) -> dict[str, Any]:
        return uses.proposed_answers(item)

    def page(self, visit: Visit, item: ImportItem) -> HttpResponse:
        """On which a quote is checked, corrected and imported."""
        actor, file, posted = visit.actor, cast(StoredFile, item.file), form.with_bulk(visit.request.POST)
        preview = partial(service.preview_quote, actor, item.rfp, file.name, files.read(file))
        answers, problems = form.answers_from(posted)
        if not posted:
            answers |= self.proposed(item)
        try:
            draft = preview(answers)
            if form.is_unseen(posted, draft):
                draft = preview(form.without_unticked(answers))
        except BadInput as error:
            problems += error.problems if posted or not item.hints.get("unread") else ()
            draft = _unanswered(preview)
        flags = form.digest(draft.flags)
        confirmed = posted.get("confirmed") == flags
        if "import" in posted and form.is_unseen(posted, draft):
            unseen = say("Check what this changes in {0}, and then import it.", draft.revised)
            problems.append(Problem("", unseen))
        if "import" in posted and not problems:
            answers = form.as_shown(posted, draft, answers) | {"confirmed": confirmed}
            try:
                return after_applying(visit, item, apply_item(actor, item, answers))
            except BadInput as error:
                problems += error.problems
        inputs, quote = form.Inputs(item.rfp, draft, posted, problems), draft.quote
        asked = {question.text for question in quote.questions} if quote else set()
        warnings = [x for x in (quote.warnings if quote else ()) if x not in {*asked, *draft.flags}]
        return visit.page(
            "quotes/preview.html",
            item=item,
            importer=self,
            draft=draft,
            inputs=inputs,
            original=Original(item, draft.table.sheet),
            lines=inputs.lines(),
            unpriced=[category for category in REQUIRED if category not in draft.priced],
            warnings=[*warnings, *draft.notes],
            problems=[_labelled(problem) for problem in problems],
            taxes=taxes.stated(quote) if quote else [],
            flags=flags,
            confirmed=confirmed,
        )


def _shows_prices(source: Source) -> bool:
    """A workbook that no other reader knows, with a title for prices or a cell that is a sum of money."""
    if not is_workbook(source) or next(x for x in READERS if x.recognises(source)).read is not read_quote:
        return False
    cells = (cell for sheet in quote_sheets(source) for row in sheet.head for cell in row.cells)
    shows = any(key_of(cell) in PRICES or MONEY.fullmatch(cell) for cell in cells)
    return shows and kept_sheets(source) is not None


def _unanswered(preview: Callable[..., Draft]) -> Draft:
    """Where even the proposed columns give no quote, the page still has to open to let others be chosen."""
    try:
        return preview()
    except BadInput:
        return preview({"columns": {}})


def _labelled(problem: Problem) -> Problem:
    if problem.place == "confirmed":
        return Problem(say("Correct or confirm this"), problem.message)
    if problem.place in QuoteAnswers.model_fields:
        return Problem(QuoteAnswers.about(problem.place).label, problem.message)
    return Problem("" if problem.place.startswith(("lines.", "added.")) else problem.place, problem.message)
