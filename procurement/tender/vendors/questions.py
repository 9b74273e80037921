"""A vendor's question, and the buyer's answer, which goes to every vendor without the asker's name."""

from typing import Any

from core import audit
from core.models import User
from formats.tables import plain
from procurement.intake.quotes.recognising import bare_name
from procurement.models import Rfp
from procurement.models.vendors import Bidder, Clarification, VendorQuestion
from procurement.records.editing import as_editor
from procurement.records.rules import ENDED
from procurement.tender import telling
from procurement.tender.stages.service import reason_given
from tco.numbers import exact
from tco.problems import BadInput
from tco.screening.names import parse
from tco.words import say

MAX_TEXT = 4000
_SHORTEST_NAME = 3
"""A shorter one would be found in any sentence."""


def listing(rfp: Rfp) -> list[dict[str, Any]]:
    """For members."""
    rows = VendorQuestion.objects.filter(bidder__rfp=rfp).select_related("bidder")
    return [
        {
            "id": row.pk,
            "vendor": row.bidder.name,
            **_shown(row),
            "answers": [_published(one) for one in row.clarifications.all() if not one.declined],
            "reason": next((one.text for one in row.clarifications.all() if one.declined), None),
        }
        for row in rows.prefetch_related("clarifications")
    ]


def seen_by(bidder: Bidder) -> dict[str, Any]:
    return {
        "questions": [_shown(row) for row in bidder.questions.prefetch_related("clarifications")],
        "answers": [_published(row) for row in Clarification.published(bidder.rfp)],
    }


def answer(actor: User, question: VendorQuestion, wording: str, text: str) -> Clarification:
    """Another answer to the same question is a correction, and vendors see both."""
    rfp = question.bidder.rfp
    with as_editor(actor, rfp):
        require_running(rfp)
        wording, text = text_given("question", wording), text_given("answer", text)
        for place, words in (("question", wording), ("answer", text)):
            if _names(question.bidder, words):
                raise BadInput(
                    place, say("This would tell every vendor that {0} asked. Reword it.", question.bidder)
                )
        row = question.clarifications.create(wording=wording, text=text, author=actor)
        audit.record(actor, "question.answered", rfp.scope, row, after={"question": wording, "answer": text})
        telling.answer(row)
    return row


def decline(actor: User, question: VendorQuestion, reason: str) -> Clarification:
    """The reason is not passed on, since no vendor may be told what the others are not."""
    rfp = question.bidder.rfp
    with as_editor(actor, rfp):
        require_running(rfp)
        if question.clarifications.exists():
            raise BadInput("", say("This question has been dealt with already."))
        row = question.clarifications.create(declined=True, text=reason_given(reason), author=actor)
        audit.record(actor, "question.declined", rfp.scope, question, after={"reason": row.text})
        telling.no_answer(question)
    return row


def text_given(place: str, text: str) -> str:
    text = "\n".join(text.splitlines()).strip()
    if not text or len(text) > MAX_TEXT or not "".join(text.split()).isprintable():
        raise BadInput(place, say("Write it in up to {0} characters of plain text.", exact(MAX_TEXT)))
    return text


def require_running(rfp: Rfp) -> None:
    if rfp.stage in ENDED:
        raise BadInput("", say("This RFP has ended."))


def _names(bidder: Bidder, text: str) -> bool:
    """A vendor calls itself by one word of its name as often as by all of it."""
    domain = _words(bidder.email.partition("@")[2])
    own = [word.text for word in parse(bidder.name).own if word.weight == 1]
    whole = bare_name(bidder.name)
    names = (whole, whole.replace(" ", ""), domain, *own)
    said = f" {_words(text)} "
    return any(f" {name} " in said for name in names if len(name) >= _SHORTEST_NAME)


def _words(text: str) -> str:
    """Word by word, since `plain` reads only the start of a long text and a signature comes last."""
    return " ".join(filter(None, map(plain, text.split())))


def _shown(question: VendorQuestion) -> dict[str, Any]:
    replies = list(question.clarifications.all())
    state = "open" if not replies else "declined" if replies[-1].declined else "answered"
    return {"question": question.text, "asked_at": question.created_at, "state": state}


def _published(row: Clarification) -> dict[str, Any]:
    return {"question": row.wording, "answer": row.text, "at": row.created_at}
