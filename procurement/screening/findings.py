"""An RFP's screening as it stands, read from stored results alone."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count

from catalog.screening.lists import in_force
from core.models import Role, User
from procurement import access
from procurement.models import Rfp, Stage
from procurement.screening.models import RaisedHit, ScreenedName
from tco import case
from tco.case.screening import Hit, ListUsed, ScreenedParty, Screening
from tco.screening.gate import parties_of

Parties = dict[str, dict[str, str]]
"""By offer, the role of each name."""


def parties_in(rfp: Rfp, offers: Iterable[case.Offer] | None = None) -> Parties:
    if offers is None:
        offers = (offer.record() for offer in rfp.offers.filter(withdrawn=False))
    return {offer.id: parties_of(offer, rfp.terms.get("buyer", {}).get("name")) for offer in offers}


def screening_of(rfp: Rfp, offers: Iterable[case.Offer] | None = None) -> Screening:
    editions, parties = in_force(), parties_in(rfp, offers)
    hits, searched = defaultdict[str, dict[str, Hit]](dict), defaultdict[str, int](int)
    if editions:
        names = {name for roles in parties.values() for name in roles}
        for row in ScreenedName.objects.filter(edition__in=editions, name__in=names).order_by(
            "edition__family"
        ):
            searched[row.name] += 1
            for hit in map(Hit.load, row.hits):
                hits[row.name].setdefault(hit.id, hit)
        _add_dispositions(rfp, hits)
    return Screening(
        lists=tuple(
            ListUsed.load(
                {key: getattr(each, key) for key in ("family", "date", "entries", "sha256", "warnings")}
                | {"title": each.get_family_display()}
            )
            for each in editions
        ),
        parties={
            key: tuple(
                ScreenedParty(
                    name=name,
                    role=role,
                    hits=tuple(hits[name].values()),
                    screened=0 < len(editions) == searched[name],
                )
                for name, role in roles.items()
            )
            for key, roles in parties.items()
        },
    )


def _add_dispositions(rfp: Rfp, hits: defaultdict[str, dict[str, Hit]]) -> None:
    latest = {row.spec["id"]: row for row in rfp.dispositions.all()}
    for row in latest.values():
        seen = Hit.load(row.spec)
        assert seen.disposition
        now = hits[row.party].get(seen.id)
        # A confirmation outlives a changed or removed entry until legal lifts it. A dismissal does not.
        if seen.disposition.verdict == "confirmed" or (now and now.version == seen.version):
            hits[row.party][seen.id] = (now or seen).model_copy(update={"disposition": seen.disposition})


def hits_in(screening: Screening) -> dict[str, tuple[str, Hit]]:
    """By id, each hit with its party's name."""
    parties = (party for parties in screening.parties.values() for party in parties)
    return {hit.id: (party.name, hit) for party in parties for hit in party.hits}


def waiting_for(user: User) -> list[tuple[int, str, int]]:
    """For legal's queue: the id and title of each RFP with unreviewed hits, and their number."""
    own = access.rfps_as(user, Role.LEGAL).exclude(stage=Stage.CANCELLED).in_bulk()
    rows = RaisedHit.objects.filter(offer__rfp__in=own, waiting=True).order_by("offer__rfp")
    counts = rows.values_list("offer__rfp").annotate(count=Count("version", distinct=True))
    return [(pk, own[pk].title, count) for pk, count in counts]
