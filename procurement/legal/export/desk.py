"""Legal's queue across RFPs, and its calendar."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from catalog.export.models import current_pack
from core.models import Role, User
from procurement.legal.export.standing import Standing, standings
from procurement.models import Stage
from procurement.models.export import Determination
from procurement.records import access
from tco.export.citations import cite
from tco.words import joined, say

_FIRST = ("reopened", "screening", "undecided", "incomplete", "unlicensed", "short", "conditions")


class Event(NamedTuple):
    day: datetime.date
    text: str
    note: str
    url: str


def queue(user: User, *, whole: bool = False) -> list[Standing]:
    """In the RFPs where the user is legal: what needs a decision first, then by ship date.

    Unless `whole`, it leaves out what will never be bought: withdrawn offers, a cancelled RFP's, and those
    of an awarded one that legal never decided on.
    """
    rfps = list(access.rfps_as(user, Role.LEGAL))
    decided = Exists(Determination.objects.filter(offer=OuterRef("pk")))
    wanted = ~Q(rfp__stage__in=(Stage.AWARDED, Stage.CANCELLED)) | Q(decided, rfp__stage=Stage.AWARDED)
    found = standings(rfps, None if whole else wanted, withdrawn=whole)
    order = {status: index for index, status in enumerate(_FIRST)}
    return sorted(found, key=lambda each: (order.get(each.status, len(order)), each.flags.deal.date))


def calendar(found: list[Standing]) -> list[Event]:
    """What is coming, and what is overdue."""
    today, rules_url = timezone.localdate(), reverse("catalog:export_rules")
    events, reviews = [], []
    for _, entry in current_pack().entries():
        if entry.withdrawn or (entry.effective_until or today) < today:
            continue
        reviews.append(entry.review_by)
        for day, text in (
            (entry.effective_from, say("Takes effect: {0}", entry.title)),
            (entry.effective_until, say("Last day: {0}", entry.title)),
        ):
            if day and day >= today:
                events.append(Event(day, text, cite([entry]), rules_url))
    events += [event for standing in found for event in _events(standing)]
    for day in set(reviews):
        text = say("The review of rules is overdue") if day < today else say("Rules are due for review")
        events.append(Event(day, text, say("Entries: {0}", reviews.count(day)), rules_url))
    return sorted(set(events))


def _events(standing: Standing) -> Iterator[Event]:
    """An expected licence stays until it is answered. The rest go once their day has passed."""
    note, today = say("{0} in {1}", standing.offer, standing.rfp), standing.today
    days = [(standing.ruling and standing.ruling.valid_until, say("A determination expires"), note)]
    for licence in standing.licences:
        named = joined((licence.number, note), " · ")
        if licence.status == "granted":
            days.append((licence.expires, say("A licence expires"), named))
        elif licence.expected_on and licence.expected_on < today:
            yield Event(licence.expected_on, say("A licence is overdue"), named, standing.url)
        else:
            days.append((licence.expected_on, say("A licence is expected"), named))
    for signed in standing.papers.attestations:
        days.append((signed.valid_until, say("An attestation expires"), signed.end_user + " · " + note))
    yield from (Event(day, text, about, standing.url) for day, text, about in days if day and day >= today)


def matches_waiting(found: list[Standing]) -> list[tuple[int, str, int]]:
    """The id and title of each RFP with unreviewed matches, and their number."""
    waiting = defaultdict(set)
    for each in found:
        for hit in (hit for party in each.parties for hit in party.hits if not hit.disposition):
            waiting[each.rfp].add(hit.id)
    return [(rfp.pk, rfp.title, len(hits)) for rfp, hits in waiting.items()]
