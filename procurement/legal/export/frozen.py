"""Legal's rows as the part of a case that holds them."""

from collections.abc import Iterator

from procurement.legal.export.papers import papers_in
from procurement.legal.export.standing import standings
from procurement.legal.screened import screening_of
from procurement.models import Rfp
from procurement.models import export as models
from tco.case import Case
from tco.case.export import Determination, Legal
from tco.export.flags import flags_for
from tco.records import changed


def with_legal(rfp: Rfp, case: Case) -> Case:
    """`case` already holds its catalog facts."""
    held = papers_in([rfp.pk]).values()
    papers = {offer.key: each for each in held if not (offer := each.rows[0].offer).withdrawn}
    parts = {
        "screening": screening_of(rfp, case.offers),
        "determinations": list(_determinations(rfp, case)),
        "licences": {key: list(each.licences.values()) for key, each in papers.items() if each.licences},
        "attestations": {key: signed for key, each in papers.items() if (signed := each.attestations)},
    }
    return changed(case, legal=Legal.load({name: part for name, part in parts.items() if part}))


def _determinations(rfp: Rfp, case: Case) -> Iterator[Determination]:
    if not models.Determination.objects.filter(offer__rfp=rfp).exists():
        return
    offers = {offer.id: offer for offer in case.offers}
    for each in standings([rfp]):
        if each.determination and each.offer.key in offers:
            # It was judged by today's rules. The case has no clock, so it gets the grounds of its own date.
            flags = flags_for(case, offers[each.offer.key], each.flags.deal.destination)
            yield changed(each.determination, basis=flags.basis, grounds=flags.grounds)
