"""Where each offer stands with legal today. Worked out on every reading, so it never waits for a job."""

import datetime
import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from catalog import current
from catalog.export.models import current_pack
from core.memo import Memo
from procurement.export.models import Determination, Paper, attestations_in, licences_in
from procurement.models import Offer, Rfp, Site
from tco import case
from tco.case.export import ExportFacts, Licence, Ruling
from tco.case.rfp import Buyer
from tco.export.flags import ExportFlags, flags_for, places, ship_day
from tco.export.gate import finding
from tco.results import State

STATUSES: dict[str, tuple[str, State]] = {
    "reopened": ("Reopened", "conditional"),
    "undecided": ("Not decided", "unknown"),
    "conditions": ("Conditions set", "conditional"),
    "blocked": ("Blocked", "fail"),
    "cleared": ("Cleared", "pass"),
}
"""In the order of legal's queue."""

_flags = Memo[dict[str, ExportFlags]](limit=5000)


@dataclass(frozen=True)
class Standing:
    rfp: Rfp
    offer: Offer
    place: str
    flags: ExportFlags
    latest: Determination | None
    papers: list[Paper]
    today: datetime.date

    @property
    def licences(self) -> list[Licence]:
        return [each for each in licences_in(self.papers) if each.country == self.flags.deal.destination]

    @property
    def licensed(self) -> bool:
        return any(licence.valid_on(self.flags.deal.date) for licence in self.licences)

    @cached_property
    def reopened(self) -> str:
        """Why the latest determination no longer stands. Empty while it does."""
        if self.latest is None:
            return ""
        return (
            self.latest.reopening.cause
            if hasattr(self.latest, "reopening")
            else " ".join(self._causes(self.latest))
        )

    def _causes(self, latest: Determination) -> Iterator[str]:
        ruling, (facts, _, rules) = latest.ruling, latest.basis.partition("-")
        if facts != self.flags.facts_digest or latest.place != self.place:
            yield "The offer, its destination or the buyer has changed."
        elif rules != self.flags.rules_digest:
            yield "A rule or classification that applies to it has changed."
        if ruling.valid_until and ruling.valid_until < self.today:
            yield f"The determination expired on {ruling.valid_until}."
        if ruling.decision == "blocked":
            return
        relies_on_licence = ruling.decision == "cleared" and not ruling.authorisation
        if relies_on_licence and latest.outcome in ("licence_required", "embargo") and not self.licensed:
            yield "No granted licence is valid on the ship date any longer."
        else:
            for licence in self.licences:
                if licence.expires and latest.day <= licence.expires < self.today and not self.licensed:
                    yield f"A licence expired on {licence.expires}."
        last_days: dict[str, datetime.date] = defaultdict(lambda: datetime.date.min)
        for signed in attestations_in(self.papers):
            last_days[signed.end_user] = max(
                last_days[signed.end_user], signed.valid_until or datetime.date.max
            )
        for end_user, last_day in last_days.items():
            if latest.day <= last_day < self.today:
                yield f"The attestation of {end_user} expired on {last_day}."

    @cached_property
    def ruling(self) -> Ruling | None:
        """The current one."""
        return self.latest.ruling if self.latest and not self.reopened else None

    @property
    def status(self) -> str:
        return self.ruling.decision if self.ruling else "reopened" if self.latest else "undecided"

    @property
    def label(self) -> str:
        return STATUSES[self.status][0]

    @property
    def state(self) -> State:
        return STATUSES[self.status][1]

    @property
    def finding(self) -> str:
        return finding(self.flags.decision, rented=self.offer.spec["kind"] != "purchase")

    @property
    def version(self) -> int:
        """Changes with anything that legal would want to see before deciding."""
        seen = (self.flags.basis, self.latest and self.latest.pk, self.reopened)
        return zlib.crc32(repr(seen).encode()) % 10**9

    @property
    def url(self) -> str:
        return reverse("procurement:offer_export", args=[self.rfp.pk, self.offer.pk])


def standings(rfps: Sequence[Rfp], only: Offer | Q | None = None) -> list[Standing]:
    """One for each live offer at each of its places, in the same few queries however many there are."""
    by_id = {rfp.pk: rfp for rfp in rfps}
    offers = Offer.objects.filter(rfp__in=by_id, withdrawn=False)
    if only:
        offers = offers.filter(only if isinstance(only, Q) else Q(pk=only.pk))
    sites, decided, papers = defaultdict(list), defaultdict(list), defaultdict(list)
    for site in Site.objects.filter(rfp__in=by_id):
        sites[site.rfp_id].append(site.spec)
    for row in Determination.objects.filter(offer__rfp__in=by_id).select_related("reopening"):
        decided[row.offer_id].append(row)
    for paper in Paper.objects.filter(offer__rfp__in=by_id).select_related("file"):
        papers[paper.offer_id].append(paper)
    rules = ExportFacts.load(dict(current_pack()))
    facts = case.Facts(accelerators=current.accelerators(), systems=current.systems(), export=rules)
    facts_digest, today, found = _digest(facts.model_dump_json()), timezone.localdate(), []
    digests = {rfp.pk: _digest(json.dumps([rfp.terms, sites[rfp.pk]])) for rfp in rfps}
    outline = cache(lambda pk: _outline(by_id[pk], sites[pk], facts))
    for offer in offers:
        assert offer.current
        # A revision never changes. Its id alone may come again after a restore.
        key = (facts_digest, digests[offer.rfp_id], offer.current.pk, offer.current.created_at, today)
        where = _flags.get(key, partial(_flags_by_place, outline, offer, today))
        newest = {row.place: row for row in decided[offer.pk]}
        # A block follows the offer when its place is renamed or swapped.
        left = [
            row for row in newest.values() if row.place not in where and row.spec["decision"] == "blocked"
        ]
        for place, flags in where.items():
            latest = newest.get(place) or next(iter(left), None)
            found.append(Standing(by_id[offer.rfp_id], offer, place, flags, latest, papers[offer.pk], today))
    return found


def _outline(rfp: Rfp, sites: list[object], facts: case.Facts) -> case.Case:
    """Only what the flags read: freezing the RFP would load its benchmarks too."""
    return case.Case(
        format=case.FORMAT,
        rfp=rfp.record(),
        buyer=Buyer.load(rfp.sections.get("buyer", {})),
        sites=tuple(map(case.Site.load, sites)),
        facts=facts,
    )


def _flags_by_place(
    outline_of: Callable[[int], case.Case], offer: Offer, today: datetime.date
) -> dict[str, ExportFlags]:
    outline, record = outline_of(offer.rfp_id), offer.record()
    day = max(ship_day(outline, record), today)
    return {place or "": flags_for(outline, record, to, day) for place, to in places(outline, record)}


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
