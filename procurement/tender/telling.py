"""Mail to vendors. Each says only what that vendor's link shows, and only the first can hold the link."""

from collections.abc import Sequence

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from core import mail
from core.mail import outbox
from core.models import JobState, Mail, Role
from procurement.models import Rfp
from procurement.models.stages import Deadline, RulesVersion
from procurement.models.vendors import Bid, Bidder, Clarification, VendorQuestion
from procurement.records import access
from procurement.records.rules import moment
from procurement.tender import outcome
from tco.words import joined, say


def link(bidder: Bidder, token: str) -> None:
    buyer = bidder.rfp.rules_versions.latest("number").rules.get("buyer", {}).get("name")
    _send(
        bidder,
        say("Your link to bid"),
        say("{0} invites {1} to bid.", buyer, bidder) if buyer else say("{0} is invited to bid.", bidder),
        _due(bidder.rfp.deadlines.latest("id")),
        say(
            "With the link below you can read what is asked for, ask questions and send your bid. "
            "Keep it, and keep it to yourself: anyone who has it can bid in your name."
        ),
        say("It works until {0}, and replaces any earlier link.", moment(bidder.expires_at)),
        address=f"{settings.PUBLIC_URL}{reverse('procurement:vendor', args=[token])}",
    )


def stop(bidder: Bidder, *, only_links: bool = False) -> None:
    """Mail that is still waiting would bring a dead link, or go to an address that was wrong."""
    subjects = [_about(bidder, True)] if only_links else [_about(bidder, True), _about(bidder, False)]
    for row in Mail.objects.filter(job__subject__in=subjects).exclude(job__state=JobState.DONE):
        outbox.give_up(row)


def amendment(version: RulesVersion) -> None:
    for bidder in version.rfp.bidders.all():
        _send(
            bidder,
            say("The rules were amended"),
            say("The buyer has published version {0} of the rules, for this reason:", version.number),
            version.reason,
            say("Confirm that your bid stands under it, or send a new one.") if bidder.bids.exists() else "",
            _how(bidder),
        )


def deadline(row: Deadline, *, is_new_round: bool) -> None:
    subject = say("Send your best and final offer") if is_new_round else say("The deadline has changed")
    for bidder in row.rfp.bidders.all():
        _send(bidder, subject, _due(row), _how(bidder, row))


def receipts(bidder: Bidder, bids: Sequence[Bid]) -> None:
    _send(
        bidder,
        say("Your files were received"),
        say(
            "These files arrived on {0}. Each has its receipt's number and SHA-256.",
            moment(bids[0].received_at),
        ),
        *(f"{bid.number}. {bid.file.name}\n{bid.file.sha256}" for bid in bids),
        say("If you did not send them, tell the buyer at once."),
    )


def answer(row: Clarification) -> None:
    for bidder in row.question.bidder.rfp.bidders.all():
        _send(
            bidder,
            say("The buyer has answered a question"),
            say("Every vendor gets this answer. The question was:"),
            row.wording,
            say("The answer is:"),
            row.text,
        )


def no_answer(question: VendorQuestion) -> None:
    _send(
        question.bidder, say("Your question"), say("The buyer will not answer this question."), question.text
    )


def ending(rfp: Rfp) -> None:
    """After an award that replaces another, only those for whom it changes something."""
    now, before = outcome.outcomes(rfp), outcome.outcomes(rfp, awards_back=1)
    for bidder in rfp.bidders.all():
        if now[bidder.pk] != before.get(bidder.pk):
            changed = say("This replaces the outcome that you were given before.") if before else ""
            _send(bidder, say("The outcome"), outcome.WORDS[now[bidder.pk]], changed)


def states(bidders: Sequence[Bidder]) -> dict[int, str]:
    """By bidder: `none`, `queued`, `sent` or `failed`. A failure is not hidden by a later success."""
    subjects = {_about(one, is_link): one.pk for one in bidders for is_link in (True, False)}
    rows = Mail.objects.filter(job__subject__in=subjects).select_related("job").defer("job__payload")
    found = {one.pk: "none" for one in bidders}
    for row in rows.order_by("pk"):
        if found[pk := subjects[row.job.subject]] == "failed":
            continue
        if row.dismissed or row.job.state == JobState.CANCELLED:
            found[pk] = "none"
        else:
            found[pk] = "failed" if row.is_held_up else "sent" if row.job.state == JobState.DONE else "queued"
    return {one.pk: found[one.pk] if can_reach(one) else "none" for one in bidders}


def can_reach(bidder: Bidder) -> bool:
    """With no server the mail would lie in a file, link and sealed names included."""
    return bool(bidder.email) and not bidder.revoked and mail.is_configured()


def _due(row: Deadline) -> str:
    if row.due_at is None:
        return say("The buyer has set no deadline yet.")
    return "" if row.passed else say("Bids are due by {0}.", moment(row.due_at))


def _how(bidder: Bidder, row: Deadline | None = None) -> str:
    if bidder.expires_at <= ((row and row.due_at) or timezone.now()):
        return say("Your link ends on {0}. Ask the buyer for a new one.", moment(bidder.expires_at))
    return say("Use the link that you were given for this RFP.")


def _about(bidder: Bidder, is_link: bool) -> str:
    return f"vendor-link:{bidder.pk}" if is_link else f"vendor:{bidder.pk}"


def _send(bidder: Bidder, subject: str, *paragraphs: str, address: str = "") -> None:
    if not can_reach(bidder):
        return
    rfp = bidder.rfp
    title = rfp.rules_versions.latest("number").rules["rfp"]["title"]
    language = bidder.language or rfp.record().language or ""
    subject = joined((subject, title), ": ")
    mail.queue(
        bidder.email,
        language,
        subject,
        subject,
        *paragraphs,
        link=address,
        about=_about(bidder, bool(address)),
        path=reverse("procurement:bids", args=[rfp.pk]),
        scope=rfp.scope,
        by=next(iter(access.members_in(rfp, Role.PROCUREMENT)), None),
    )
