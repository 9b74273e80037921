"""The page on which a quote is checked, corrected and imported."""

from typing import cast

from django.http import HttpResponse

from core import files
from core.models import StoredFile, User
from procurement.intake.imports.base import Importer
from procurement.intake.imports.service import apply_item
from procurement.intake.imports.views import after_applying
from procurement.intake.quotes import form, service, taxes
from procurement.intake.quotes.answers import QuoteAnswers
from procurement.intake.quotes.draft import Draft
from procurement.models.imports import ImportItem
from procurement.web.visits import Visit
from tco.case.lines import REQUIRED
from tco.problems import BadInput, Problem
from tco.words import say


def preview_page(visit: Visit, item: ImportItem, importer: Importer) -> HttpResponse:
    actor, file, posted = visit.actor, cast(StoredFile, item.file), visit.request.POST
    content, (answers, problems) = files.read(file), form.answers_from(posted)
    if not posted:
        answers |= importer.proposed(item)
    try:
        draft = service.preview_quote(actor, item.rfp, file.name, content, answers)
        if form.is_unseen(posted, draft):
            draft = service.preview_quote(actor, item.rfp, file.name, content, form.without_unticked(answers))
    except BadInput as error:
        problems += error.problems
        draft = _unanswered(actor, item, file.name, content)
    flags = form.digest(draft.flags)
    confirmed = posted.get("confirmed") == flags
    if "import" in posted and form.is_unseen(posted, draft):
        problems.append(
            Problem("", say("Check what this changes in {0}, and then import it.", draft.revised))
        )
    if "import" in posted and not problems:
        answers = form.as_shown(posted, draft, answers) | {"confirmed": confirmed}
        try:
            return after_applying(visit, item, apply_item(actor, item, answers))
        except BadInput as error:
            problems += error.problems
    inputs = form.Inputs(item.rfp, draft, posted, problems)
    asked = {question.text for question in draft.quote.questions} if draft.quote else set()
    warnings = [x for x in (draft.quote.warnings if draft.quote else ()) if x not in {*asked, *draft.flags}]
    return visit.page(
        "quotes/preview.html",
        item=item,
        importer=importer,
        draft=draft,
        inputs=inputs,
        lines=[inputs.line(line) for line in draft.lines],
        unpriced=[category for category in REQUIRED if category not in draft.priced],
        warnings=[*warnings, *draft.notes],
        problems=[_labelled(problem) for problem in problems],
        taxes=taxes.stated(draft.quote) if draft.quote else [],
        flags=flags,
        confirmed=confirmed,
    )


def _unanswered(actor: User, item: ImportItem, name: str, content: bytes) -> Draft:
    """Where even the proposed columns give no quote, the page still has to open to let others be chosen."""
    try:
        return service.preview_quote(actor, item.rfp, name, content)
    except BadInput:
        return service.preview_quote(actor, item.rfp, name, content, {"columns": {}})


def _labelled(problem: Problem) -> Problem:
    if problem.place == "confirmed":
        return Problem(say("Correct or confirm this"), problem.message)
    if problem.place in QuoteAnswers.model_fields:
        return Problem(QuoteAnswers.about(problem.place).label, problem.message)
    return Problem("" if problem.place.startswith("lines.") else problem.place, problem.message)
