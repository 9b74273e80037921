"""What an award takes from its offers' licences, which other RFPs may share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core import audit
from procurement.legal.export.standing import Standing, standings
from procurement.models import Rfp
from procurement.models.export import Draw, LicenceRecord, Paper
from procurement.models.signoff import Proposal
from tco.export.standing import fleet_of


class Need(NamedTuple):
    """Of one offer's lots in one country."""

    standing: Standing
    accelerators: int
    taken: dict[int, int]
    """By licence."""


def needs(proposal: Proposal, today: Sequence[Standing], drawn: Sequence[Draw] = ()) -> Iterator[Need]:
    """Shares out what is left on the licences, beyond what this award has `drawn` already."""
    used = Counter[int]()
    for each in drawn:
        used[each.licence_id] += each.accelerators
    # An offer with one licence goes before one that has a choice.
    for standing, needed in sorted(_wanted(proposal, today), key=lambda pair: len(pair[0].licences)):
        usable = standing.usable_licences
        held = {pk: each for pk, each in standing.papers.licences.items() if each in usable}
        own = (each for each in drawn if each.offer_key == standing.offer.key and each.licence_id in held)
        lacking, taken = needed - sum(each.accelerators for each in own), {}
        for pk, licence in held.items():
            amount = min(lacking, licence.left - used[pk]) if licence.quantity else lacking
            if amount > 0:
                taken[pk], used[pk], lacking = amount, used[pk] + amount, lacking - amount
        yield Need(standing, needed, taken)


def _wanted(proposal: Proposal, today: Sequence[Standing]) -> list[tuple[Standing, int]]:
    at = {(each.offer.key, each.place): each for each in today if each.needs_licence and each.licences}
    lots = [(lot, found) for lot in proposal.lots if (found := at.get((lot.offer, lot.site or "")))]
    if not lots:
        return []
    case, wanted = proposal.evaluation.case(), dict[tuple[str, str | None], tuple[Standing, int]]()
    for lot, standing in lots:
        offer = next(each for each in case.offers if each.id == lot.offer)
        if offer.kind != "api":
            key = (lot.offer, standing.flags.deal.destination)
            wanted[key] = standing, wanted.get(key, (standing, 0))[1] + fleet_of(case, offer, lot.units)
    return list(wanted.values())


def lock(rfp: Rfp) -> None:
    """Until the transaction ends, so that two RFPs can't both take what is left."""
    used = Paper.objects.filter(offer__rfp=rfp).values("licence")
    list(LicenceRecord.objects.filter(pk__in=used).order_by("pk").select_for_update())


def draw(rfp: Rfp) -> None:
    """Call after an award, and after a change of licence: an award on conditions may come before it."""
    if (award := rfp.awards.first()) is None:
        return
    before = Draw.objects.filter(award__rfp=rfp)
    touched = set(before.values_list("licence", flat=True))
    for need in needs(award.proposal, standings([rfp]), list(before.filter(award=award))):
        for pk, amount in need.taken.items():
            row = award.draws.create(licence_id=pk, offer_key=need.standing.offer.key, accelerators=amount)
            audit.record(None, "export.licence_drawn", rfp.scope, row.licence, after={"accelerators": amount})
            touched.add(pk)
    # Their results are out of date. They learn nothing of who drew.
    for paper in Paper.objects.filter(licence__in=touched).exclude(offer__rfp=rfp):
        audit.record(None, "export.licence_balance_changed", paper.offer.rfp.scope, paper)
