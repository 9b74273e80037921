"""An RFP's screening as it stands, read from stored results alone."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from catalog.screening.lists import in_force
from catalog.screening.models import PartyList
from procurement.models import Rfp
from procurement.models.screening import HitDisposition, ScreenedName
from tco import case
from tco.case.screening import Hit, ListUsed, ScreenedParty, Screening
from tco.screening.gate import parties_of
from tco.screening.history import with_history
from tco.spelling import plain

Parties = dict[str, dict[str, str]]
"""By offer, the role of each name."""


def parties_in(rfp: Rfp, offers: Iterable[case.Offer] | None = None) -> Parties:
    if offers is None:
        offers = (offer.record() for offer in rfp.offers.filter(withdrawn=False))
    return {offer.id: parties_of(offer, rfp.terms.get("buyer", {}).get("name")) for offer in offers}


class Screened:
    """Some names in some RFPs, in the same few queries however many there are."""

    def __init__(self, rfps: Collection[int], names: Collection[str]) -> None:
        editions = {each.pk: each for each in in_force()}
        self.lists = tuple(map(_used, editions.values()))
        self._hits, self._searched = defaultdict[str, dict[str, Hit]](dict), Counter[str]()
        rows = ScreenedName.objects.filter(edition__in=list(editions), name__in=sorted(names))
        for row in rows.order_by("edition__family"):
            self._searched[row.name] += 1
            for hit in row.hits:
                dated = Hit.load(hit | {"list_date": editions[row.edition_id].dated})
                self._hits[row.name].setdefault(dated.id, dated)
        self._decided = defaultdict[tuple[int, str], list[Hit]](list)
        for each in HitDisposition.objects.filter(rfp__in=rfps):
            self._decided[each.rfp_id, plain(each.party)].append(Hit.load(each.spec))

    def parties(self, rfp: int, roles: dict[str, str]) -> tuple[ScreenedParty, ...]:
        return tuple(
            ScreenedParty(
                name=name,
                role=role,
                hits=with_history(list(self._hits[name].values()), self._decided[rfp, plain(name)]),
                screened=0 < len(self.lists) == self._searched[name],
            )
            for name, role in roles.items()
        )


def _used(edition: PartyList) -> ListUsed:
    facts = {key: getattr(edition, key) for key in ("family", "entries", "sha256", "warnings")}
    return ListUsed.load(facts | {"date": edition.dated, "title": edition.get_family_display()})


def screening_of(rfp: Rfp, offers: Iterable[case.Offer] | None = None) -> Screening:
    parties = parties_in(rfp, offers)
    found = Screened([rfp.pk], {name for roles in parties.values() for name in roles})
    return Screening(
        lists=found.lists, parties={key: found.parties(rfp.pk, roles) for key, roles in parties.items()}
    )


def hits_in(screening: Screening) -> dict[str, tuple[str, Hit]]:
    """By id, each hit with its party's name."""
    parties = (party for parties in screening.parties.values() for party in parties)
    return {hit.id: (party.name, hit) for party in parties for hit in party.hits}
