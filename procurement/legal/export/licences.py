"""A licence is one record, from its application on. Call these inside the RFP's lock."""

import datetime
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from core import audit
from core.models import Role, User
from procurement.legal.export import draws, reopening
from procurement.models import Offer, Rfp
from procurement.models.export import LicenceEvent, LicenceRecord, Paper
from procurement.records import access
from tco.case.export import Licence, licence_key
from tco.export.countries import country_names
from tco.problems import BadInput
from tco.words import say, titled


class Step(NamedTuple):
    kind: str
    day: datetime.date
    author: str
    spec: dict[str, object]

    @property
    def label(self) -> str:
        return titled(self.kind)


def life(events: Iterable[LicenceEvent], today: datetime.date) -> Iterator[Step]:
    last: dict[str, Any] = {}
    for event in events:
        kind = "amended" if event.spec["status"] == last.get("status") else event.spec["status"]
        yield Step(kind, timezone.localdate(event.created_at), event.author_name, last := event.spec)
    if last and (terms := Licence.load(last)).stage_on(today) == "expired" and terms.expires:
        yield Step("expired", terms.expires, "", last)


def known_to(actor: User) -> QuerySet[LicenceRecord]:
    """Those of the RFPs where the actor is legal."""
    papers = Paper.objects.filter(offer__rfp__in=access.rfps_as(actor, Role.LEGAL).values("pk"))
    return LicenceRecord.objects.filter(pk__in=papers.values("licence")).exclude(key="").order_by("key")


def recorded(actor: User, number: str) -> Licence:
    if (found := known_to(actor).filter(key=licence_key(number)).first()) is None:
        raise BadInput("recorded", say("None of your RFPs has a licence with this number."))
    return found.terms


def paper_for(actor: User, offer: Offer, terms: Licence) -> Paper:
    """Where newly entered terms belong: with the application that they answer, or on a new paper."""
    same = _numbered(terms).filter(country=terms.country).select_for_update().first()
    own = list(offer.papers.exclude(licence=None))
    if terms.status != "applied":
        held = ((paper, paper.licence.terms) for paper in own if paper.licence)
        waiting = {p.licence: p for p, its in held if (its.country, its.status) == (terms.country, "applied")}
        if same in waiting:
            return waiting[same]
        if same is None and len(waiting) == 1:
            return waiting.popitem()[1]
        if same is None and waiting:
            raise BadInput("status", say("Several applications are waiting. Edit the one that this answers."))
    elif same is None and terms.key:
        # A grant often has a number of its own, and its application must not come back beside it.
        past = LicenceEvent.objects.filter(licence__papers__in=own, spec__status="applied")
        for event in past.exclude(licence__spec__status="applied"):
            if licence_key(event.spec.get("number", "")) == terms.key:
                raise _conflict(actor, event.licence, offer)
    in_use = same and same.papers.exists()
    if same and in_use and (same.terms != terms or any(paper.licence == same for paper in own)):
        raise _conflict(actor, same, offer)
    return Paper(offer=offer, kind=Paper.Kind.LICENCE, spec={}, licence=same)


def write(actor: User, paper: Paper, terms: Licence) -> None:
    """Saves the paper too. Every RFP that uses the licence gets the change."""
    record = paper.licence or LicenceRecord(spec={})
    _check(terms, record.terms if paper.licence else None)
    if terms.key != record.key or terms.country != record.country:
        for other in _numbered(terms).exclude(pk=record.pk):
            if other.papers.exists() or other.draws.exists():
                raise _conflict(actor, other, paper.offer)
            # Entered by mistake and removed, so its number is free.
            LicenceRecord.objects.filter(pk=other.pk).update(key="")
    before = record.spec
    record.key, record.country, record.spec = terms.key, terms.country, terms.dump()
    record.version += 1
    try:
        with transaction.atomic():
            record.save()
    except IntegrityError:
        raise BadInput("number", say("Someone recorded this licence just now. Look at it first.")) from None
    paper.licence = record
    paper.save()
    if record.spec != before:
        record.events.create(paper=paper, spec=record.spec, author_name=str(actor))
        for each in record.papers.exclude(offer__rfp=paper.offer.rfp_id):
            audit.record(actor, "export.licence_saved", each.offer.rfp.scope, each, before, record.spec)
    for rfp in Rfp.objects.filter(pk__in=record.papers.values("offer__rfp")):
        reopening.review(rfp)
        draws.draw(rfp)


def _numbered(terms: Licence) -> QuerySet[LicenceRecord]:
    return LicenceRecord.objects.filter(key=terms.key).exclude(key="")


def _conflict(actor: User, held: LicenceRecord, offer: Offer) -> BadInput:
    mine = held.papers.filter(offer__rfp__in=access.rfps_as(actor, Role.LEGAL).values("pk"))
    if mine.filter(offer=offer).exists():
        message = say("Licence {0} is already recorded for this offer. Edit it to record a change.", held)
    elif paper := mine.first():
        message = say(
            "Licence {0} is already recorded for {1} in {2}, with other terms. Use the recorded "
            "licence, and edit it if it has changed.",
            held,
            paper.offer,
            paper.offer.rfp,
        )
    else:
        message = say(
            "This number is already recorded, with other terms, in an RFP where you are not "
            "legal. Check the number and the terms, or ask the colleague who recorded it."
        )
    return BadInput("number", message)


def _check(terms: Licence, held: Licence | None) -> None:
    """Not in the record itself, since licences stored with such dates must still open."""
    applied, decided, today = terms.applied_on, terms.decided_on, timezone.localdate()
    if terms.country not in country_names():
        raise BadInput("country", say("{0} is not a country's code.", terms.country))
    if terms.number and not terms.key:
        raise BadInput("number", say("Needs a letter or a digit."))
    if decided and terms.status == "applied":
        raise BadInput(
            "decided_on", say("An application has no such day yet. Remove it, or change the status.")
        )
    for field, day in (("applied_on", applied), ("decided_on", decided)):
        if day and day > today and terms.status != "applied":
            raise BadInput(field, say("Is in the future, but the licence is already granted or refused."))
    if held and held.status == "applied" and terms.status != "applied":
        applied = applied or held.applied_on
    for field, day in (("decided_on", decided), ("expires", terms.expires)):
        if day and applied and day < applied:
            raise BadInput(field, say("Is before the application, on {0}. Check both dates.", applied))
    if decided and terms.expires and terms.expires < decided and terms.status == "granted":
        raise BadInput("expires", say("Is before the grant, on {0}. Check both dates.", decided))
