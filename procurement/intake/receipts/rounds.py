"""Who changed an offer, the vendor or the buyer, and in which round."""

from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any

from django.db.models import Min

from core.forms.versions import SOURCES, offer_changes, without
from procurement.models import OfferRevision, Rfp
from procurement.models.vendors import BidUse
from tco.case.history import Party
from tco.words import joined

Json = dict[str, Any]
_NOT_TERMS = ("id", "evidence", "answers", "proof")


@dataclass(frozen=True)
class Version:
    """An offer as one party left it. A quote that the buyer corrected on import gives two."""

    spec: Json
    revision: int
    round: int
    party: Party
    name: str


@dataclass(frozen=True)
class Step:
    """What one party changed in one round, with nobody else's change between."""

    key: str
    before: Version
    after: Version
    names: str


def terms_of(spec: Json) -> Json:
    """What is offered, without the evidence for it."""
    terms = without({name: spec[name] for name in spec if name not in _NOT_TERMS}, (*SOURCES, "documents"))
    return {name: value for name, value in terms.items() if value != {}}


def vendors_revisions(rfp: Rfp) -> dict[int, BidUse]:
    """By id, the revisions that a vendor's file made. Every other is the buyer's."""
    uses = BidUse.objects.filter(bid__bidder__rfp=rfp, by_vendor=True).select_related("bid__bidder")
    return {use.revision_id: use for use in uses}


def authorship(revision: OfferRevision, use: BidUse | None, currency: str) -> Json:
    """`corrections` are what the buyer typed over the vendor's file while importing it."""
    corrected = offer_changes(use.as_quoted, revision.spec, currency) if use and use.as_quoted else []
    return {
        "changed_by": "vendor" if use else "buyer",
        "receipt": str(use.bid) if use else None,
        "corrections": [asdict(change) for change in corrected],
    }


def steps(rfp: Rfp) -> list[Step]:
    opened = [
        row["at"] for row in rfp.deadlines.order_by("round").values("round").annotate(at=Min("created_at"))
    ]
    uses = vendors_revisions(rfp)
    if len(opened) < 2 and not uses:
        return []
    revisions = OfferRevision.objects.filter(offer__rfp=rfp, offer__withdrawn=False).select_related("author")
    found = []
    for _, group in groupby(revisions.order_by("offer", "number"), lambda revision: revision.offer_id):
        versions: list[Version] = []
        for revision in group:
            spec, number = revision.spec, revision.number
            if use := uses.get(revision.pk):
                quoted = use.as_quoted or spec
                if not versions and not _overwrites(terms_of(quoted), terms_of(spec)):
                    quoted = spec  # Blanks filled in on the first import change nothing that it said.
                versions.append(Version(quoted, number, use.bid.round, "vendor", str(use.bid)))
            if not versions or terms_of(spec) != terms_of(versions[-1].spec):
                during = max(1, sum(time <= revision.created_at for time in opened))
                versions.append(Version(spec, number, during, "buyer", str(revision.author)))
        found += _steps(spec["id"], versions)
    return found


def _steps(key: str, versions: list[Version]) -> list[Step]:
    found, before = [], versions[0]
    for _, group in groupby(versions[1:], lambda one: (one.party, one.round)):
        run = list(group)
        if _is_reported(before, run[-1]):
            found.append(Step(key, before, run[-1], joined(dict.fromkeys(one.name for one in run), "; ")))
        before = run[-1]
    return found


def _is_reported(before: Version, after: Version) -> bool:
    """In the first round the buyer is still filling in the offer. Only its changes to the vendor's count."""
    if after.party == "vendor":
        return True
    old, new = terms_of(before.spec), terms_of(after.spec)
    return old != new if after.round > 1 else before.party == "vendor" and _overwrites(old, new)


def _overwrites(old: object, new: object) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return any(_overwrites(value, new.get(name)) for name, value in old.items())
    return old != new
