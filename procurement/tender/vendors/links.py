"""Inviting a vendor, and the link that is its only credential."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from pydantic import AfterValidator, Field

from core import audit
from core.forms.kinds import Email, Moment, Printable
from core.languages import LANGUAGES
from core.models import User
from procurement.models import Rfp
from procurement.models.vendors import Bidder
from procurement.records.editing import as_editor
from procurement.records.rules import ENDED, moment
from procurement.tender import telling
from procurement.tender.stages.service import LAST_YEAR
from tco.problems import BadInput
from tco.records import About, Entered, refuse
from tco.words import joined, say

USUAL_LIFE = timedelta(days=60)
"""After the deadline, or after today if there is none: time for an amendment and another round."""
MAX_NAME = 200


class DeadLink(PermissionDenied):
    """Says why, in words for the vendor."""


def _known(code: str) -> str:
    if code and code not in LANGUAGES:
        raise refuse(say("Must be one of: {0}.", joined(LANGUAGES)))
    return code


Language = Annotated[str, AfterValidator(_known), Field(json_schema_extra={"enum": ["", *LANGUAGES]})]
_LANGUAGE = About("Language of its mail")


class Link(Entered):
    """An address or language that is left out stays as it was."""

    email: Annotated[Email | None, About("Email")] = None
    language: Annotated[Language | None, _LANGUAGE] = None
    expires_at: Annotated[Moment | None, About("Link expires", hidden=True)] = None


class Invitation(Entered):
    name: Annotated[Printable, About("Vendor")]
    email: Annotated[Email, About("Email")] = ""
    language: Annotated[Language, _LANGUAGE] = ""
    expires_at: Annotated[Moment | None, About("Link expires")] = None


def invite(
    actor: User, rfp: Rfp, name: str, expires_at: datetime | None = None, email: str = "", language: str = ""
) -> tuple[Bidder, str]:
    """The vendor and its token, which can't be had again."""
    with as_editor(actor, rfp):
        name = " ".join(name.split())
        if not name or len(name) > MAX_NAME or not name.isprintable():
            raise BadInput(
                "name", say("Give the vendor's name, in up to {0} characters of plain text.", MAX_NAME)
            )
        if name.casefold() in {other.casefold() for other in rfp.bidders.values_list("name", flat=True)}:
            raise BadInput("name", say("{0} is invited already. Give it a new link instead.", name))
        bidder = Bidder(rfp=rfp, name=name, email=email, language=language)
        return bidder, _new_token(actor, bidder, expires_at, "vendor.invited")


def renew(
    actor: User,
    bidder: Bidder,
    expires_at: datetime | None = None,
    email: str | None = None,
    language: str | None = None,
) -> str:
    """The old link stops working. Only this changes the address, as a wrong one may have had the link."""
    with as_editor(actor, bidder.rfp):
        bidder.refresh_from_db(fields=["email", "language"])
        telling.stop(bidder, only_links=email in (None, bidder.email))
        bidder.email = bidder.email if email is None else email
        bidder.language = bidder.language if language is None else language
        return _new_token(actor, bidder, expires_at, "vendor.link_renewed")


def revoke(actor: User, bidder: Bidder) -> None:
    """What the vendor has sent stays."""
    with as_editor(actor, bidder.rfp):
        bidder.revoked = True
        if Bidder.objects.filter(pk=bidder.pk, revoked=False).update(revoked=True):
            telling.stop(bidder)
            audit.record(actor, "vendor.link_revoked", bidder.rfp.scope, bidder)


def bidder_for(token: str) -> Bidder:
    bidder = Bidder.objects.select_related("rfp").filter(token_sha256=_hashed(token)).first()
    if bidder is None:
        raise DeadLink(
            say("This link is incomplete, or a newer one has replaced it. Ask the buyer for your link.")
        )
    if bidder.revoked:
        raise DeadLink(say("The buyer has withdrawn this link. Ask the buyer if you need a new one."))
    if bidder.link_state == "expired":
        raise DeadLink(
            say(
                "This link expired on {0}. Anything that you sent before then is kept. Ask the buyer "
                "for a new link.",
                moment(bidder.expires_at),
            )
        )
    return bidder


def _new_token(actor: User, bidder: Bidder, expires_at: datetime | None, action: str) -> str:
    rfp, now = bidder.rfp, timezone.now()
    deadline = rfp.deadlines.last()
    if deadline is None or rfp.stage in ENDED:
        raise BadInput("", say("Links can be given only once the RFP is issued, and until it ends."))
    needed_until = max(now, deadline.due_at or now)
    if expires_at is not None and expires_at <= needed_until:
        raise BadInput(
            "expires_at", say("The link must last past {0}. Give a later time.", moment(needed_until))
        )
    if expires_at is not None and expires_at.year > LAST_YEAR:
        raise BadInput("expires_at", say("Give a time no later than the year {0}.", LAST_YEAR))
    token = secrets.token_urlsafe(32)
    bidder.token_sha256, bidder.revoked = _hashed(token), False
    bidder.expires_at = expires_at or needed_until + USUAL_LIFE
    bidder.save()
    audit.record(
        actor, action, rfp.scope, bidder, after={"expires_at": bidder.expires_at, "email": bidder.email}
    )
    telling.link(bidder, token)
    return token


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def version_in(text: object) -> int | None:
    return int(str(text)) if str(text).isdecimal() and len(str(text)) < 7 else None


def link_for(request: HttpRequest, token: str) -> str:
    return request.build_absolute_uri(reverse("procurement:vendor", args=[token]))
