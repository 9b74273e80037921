"""What a vendor does with its link. Its files are stored and never read until the buyer asks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from core import audit
from core.models import AuditEvent, Role
from procurement.intake.quotes.documents import stored
from procurement.intake.receipts import standing
from procurement.models import Rfp
from procurement.models.vendors import Bid, Bidder, VendorQuestion
from procurement.records.members import tell
from procurement.records.rules import ENDED, moment
from procurement.tender import telling
from procurement.tender.stages.service import BIDDING
from procurement.tender.vendors import questions
from procurement.tender.vendors.links import bidder_for
from tco.problems import BadInput
from tco.words import say

MAX_FILES = 100
"""For one vendor in one round."""
MAX_QUESTIONS = 50


def submit(token: str, uploads: Sequence[tuple[str, bytes]], seen_version: int | None = None) -> list[Bid]:
    """A receipt for each file. `seen_version` is that of the rules which the vendor was looking at."""
    with _locked(token) as bidder:
        # Taken first, so that no bid that is accepted is dated after its deadline.
        received_at, refusal = timezone.now(), why_closed(bidder.rfp)
        if not refusal:
            return _store(bidder, uploads, seen_version, received_at)
        _note_refusal(bidder)
    raise BadInput("", say("{0} Your files were not accepted.", refusal))


def why_closed(rfp: Rfp) -> str:
    """Empty while bids are taken."""
    deadline = rfp.deadlines.latest("id")
    if rfp.stage in ENDED:
        return say("This RFP has ended.")
    if deadline.due_at and deadline.passed:
        return say("The deadline passed on {0}.", moment(deadline.due_at))
    return "" if rfp.stage in BIDDING else say("The buyer has closed this round.")


def reconfirm(token: str, version: int) -> None:
    """Allowed after the deadline, as it changes no price."""
    with _locked(token) as bidder:
        rfp = bidder.rfp
        if version != (current := rfp.rules_versions.count()):
            raise BadInput(
                "version", say("The rules are now at version {0}. Read it, then confirm.", current)
            )
        if not _may_reconfirm(bidder, version):
            raise BadInput("", say("There is nothing to confirm."))
        row = bidder.reconfirmations.create(rfp=rfp, rules_version=version)
        audit.record(_name(bidder), "bid.reconfirmed", rfp.scope, row, after={"version": version})
        _tell(bidder, say("{0} confirmed its bid under version {1} of the rules", bidder, version))


def ask(token: str, text: str) -> VendorQuestion:
    with _locked(token) as bidder:
        questions.require_running(bidder.rfp)
        if bidder.questions.filter(clarifications=None).count() >= MAX_QUESTIONS:
            raise BadInput(
                "", say("You have {0} questions open. Wait for the buyer to answer some.", MAX_QUESTIONS)
            )
        row = bidder.questions.create(text=questions.text_given("question", text))
        audit.record(_name(bidder), "question.asked", bidder.rfp.scope, row, after={"question": row.text})
        _tell(bidder, say("{0} asked a question", bidder))
    return row


def must_reconfirm(bidder: Bidder) -> bool:
    """A new bid confirms as well as the button does, and so does the buyer's note of the vendor's word."""
    rfp, version = bidder.rfp, bidder.rfp.rules_versions.count()
    if not _may_reconfirm(bidder, version) or bidder.pk in standing.rebidders(rfp, version):
        return False
    if own := [one for one in standing.standings(rfp) if one.bid and one.bid.bidder_id == bidder.pk]:
        return any(one.version < version for one in own)
    return not bidder.bids.filter(rules_version=version).exists()


def _may_reconfirm(bidder: Bidder, version: int) -> bool:
    return (
        bidder.rfp.stage not in ENDED
        and bidder.bids.filter(rules_version__lt=version).exists()
        and not bidder.reconfirmations.filter(rules_version=version).exists()
    )


@contextmanager
def _locked(token: str) -> Iterator[Bidder]:
    """The link is checked again under the RFP's lock, so a revocation or a close can't be overtaken."""
    with transaction.atomic():
        Rfp.objects.select_for_update().get(pk=bidder_for(token).rfp_id)
        yield bidder_for(token)


def _store(
    bidder: Bidder, uploads: Sequence[tuple[str, bytes]], seen_version: int | None, received_at: datetime
) -> list[Bid]:
    rfp = bidder.rfp
    deadline, version = rfp.deadlines.latest("id"), rfp.rules_versions.count()
    if not uploads:
        raise BadInput("files", say("Choose at least one file."))
    if bidder.bids.filter(round=deadline.round).count() + len(uploads) > MAX_FILES:
        raise BadInput(
            "files", say("A round takes up to {0} files from you. Put them in one zip file.", MAX_FILES)
        )
    if len({name for name, _ in uploads}) < len(uploads):
        raise BadInput("files", say("Two files have the same name. Rename one."))
    bids = []
    for name, content in uploads:
        file = stored(name, content)
        bid = bidder.bids.create(
            number=bidder.bids.count() + 1,
            round=deadline.round,
            rules_version=min(seen_version or version, version),
            file=file,
            received_at=received_at,
        )
        # Members read the audit trail, and even a file's name can give a price away.
        told = {"sealed": True} if deadline.sealed else {"name": file.name, "sha256": file.sha256}
        audit.record(_name(bidder), "bid.received", rfp.scope, bid, after={"round": bid.round, **told})
        bids.append(bid)
    _tell(bidder, say("{0} sent a bid", bidder))
    telling.receipts(bidder, bids)
    return bids


def _note_refusal(bidder: Bidder) -> None:
    """Once for each round, so that a vendor can't flood the trail."""
    scope, after = bidder.rfp.scope, {"round": bidder.rfp.deadlines.latest("id").round}
    noted = AuditEvent.objects.filter(scope=scope, action="bid.refused_late", subject=str(bidder))
    if not noted.filter(after__round=after["round"]).exists():
        audit.record(_name(bidder), "bid.refused_late", scope, bidder, after=after)
        _tell(bidder, say("A late bid from {0} was refused", bidder))


def _name(bidder: Bidder) -> str:
    return say("{0} (vendor)", bidder)


def _tell(bidder: Bidder, subject: str) -> None:
    page = reverse("procurement:bids", args=[bidder.rfp_id])
    tell(bidder.rfp, subject, page, Role.PROCUREMENT, body=bidder.rfp.title)
