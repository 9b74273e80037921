"""Legal's queue across RFPs, its calendar, and both as a table."""

import datetime
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from catalog.export.models import current_pack
from core.models import Role, User
from procurement import access
from procurement.export.models import Determination, attestations_in
from procurement.export.standing import STATUSES, Standing, standings
from procurement.models import Stage
from tco.export.citations import cite


class Event(NamedTuple):
    day: datetime.date
    text: str
    note: str
    url: str


def queue(user: User, *, whole: bool = False) -> list[Standing]:
    """In the RFPs where the user is legal: what needs a decision first, then by ship date.

    Unless `whole`, it leaves out what will never be bought: a cancelled RFP's offers, and those of an
    awarded one that legal never decided on.
    """
    rfps = list(access.rfps_as(user, Role.LEGAL))
    decided = Exists(Determination.objects.filter(offer=OuterRef("pk")))
    wanted = ~Q(rfp__stage__in=(Stage.AWARDED, Stage.CANCELLED)) | Q(decided, rfp__stage=Stage.AWARDED)
    found = standings(rfps, None if whole else wanted)
    return sorted(found, key=lambda each: (list(STATUSES).index(each.status), each.flags.deal.date))


def calendar(found: list[Standing]) -> list[Event]:
    """What is coming, and reviews that are overdue."""
    today, rules_url = timezone.localdate(), reverse("catalog:export_rules")
    events, reviews = [event for standing in found for event in _events(standing)], []
    for _, entry in current_pack().entries():
        if entry.withdrawn or (entry.effective_until or today) < today:
            continue
        reviews.append(entry.review_by)
        if entry.effective_from:
            events.append(
                Event(entry.effective_from, f"Takes effect: {entry.title}", cite([entry]), rules_url)
            )
        if entry.effective_until:
            events.append(Event(entry.effective_until, f"Last day: {entry.title}", cite([entry]), rules_url))
    events = [event for event in events if event.day >= today]
    for day in set(reviews):
        text = "The review of rules is overdue" if day < today else "Rules are due for review"
        events.append(Event(day, text, f"Entries: {reviews.count(day)}", rules_url))
    return sorted(set(events))


def _events(standing: Standing) -> Iterator[Event]:
    days = [(standing.ruling and standing.ruling.valid_until, "A determination expires")]
    for licence in standing.licences:
        days += [(licence.expires, "A licence expires"), (licence.expected_on, "A licence is expected")]
    days += [(signed.valid_until, "An attestation expires") for signed in attestations_in(standing.papers)]
    return (
        Event(day, text, f"{standing.offer} in {standing.rfp}", standing.url) for day, text in days if day
    )


COLUMNS = (
    *("rfp", "offer", "vendor", "place", "country", "ship_date", "eccn", "tpp"),
    *("outcome", "review_policy", "nac_aca", "basis", "missing", "status", "reopened_because"),
    *("decided_by", "decided_on", "reasons", "conditions", "valid_until", "licences"),
)


def row(standing: Standing) -> dict[str, Any]:
    deal, decision, latest = standing.flags.deal, standing.flags.decision, standing.latest
    ruling = latest.spec if latest else {}
    return {
        "rfp": standing.rfp.title,
        "offer": standing.offer.key,
        "vendor": standing.offer.spec["vendor"],
        "place": standing.place,
        "country": deal.destination,
        "ship_date": deal.date,
        "eccn": standing.flags.item.eccn,
        "tpp": deal.tpp,
        "outcome": decision.outcome,
        "review_policy": decision.review_policy,
        "nac_aca": decision.nac_aca,
        "basis": decision.basis,
        "missing": "; ".join(decision.missing),
        "status": standing.status,
        "reopened_because": standing.reopened,
        "decided_by": latest and latest.decided_by_name,
        "decided_on": latest and latest.day,
        **{name: ruling.get(name) for name in ("reasons", "conditions", "valid_until")},
        "licences": "; ".join(f"{each.number or ''} {each.status}".strip() for each in standing.licences),
    }
