"""Legal's rows as the part of a case that holds them."""

from collections import defaultdict

from procurement.export import models
from procurement.export.standing import standings
from procurement.models import Rfp
from procurement.screening.findings import screening_of
from tco.case import Case
from tco.case.export import Determination, Legal
from tco.export.flags import flags_for
from tco.records import changed


def with_legal(rfp: Rfp, case: Case) -> Case:
    """`case` already holds its catalog facts."""
    papers = defaultdict(list)
    for paper in models.Paper.objects.filter(offer__rfp=rfp, offer__withdrawn=False).select_related("offer"):
        papers[paper.offer.key].append(paper)
    parts = {
        "screening": screening_of(rfp, case.offers),
        "determinations": _determinations(rfp, case),
        "licences": {key: held for key, rows in papers.items() if (held := models.licences_in(rows))},
        "attestations": {
            key: signed for key, rows in papers.items() if (signed := models.attestations_in(rows))
        },
    }
    return changed(case, legal=Legal.load({name: part for name, part in parts.items() if part}))


def _determinations(rfp: Rfp, case: Case) -> list[Determination]:
    if not models.Determination.objects.filter(offer__rfp=rfp).exists():
        return []
    offers = {offer.id: offer for offer in case.offers}
    return [
        Determination(
            offer=each.offer.key,
            place=each.place or None,
            ruling=each.latest.ruling,
            by=each.latest.decided_by_name,
            on=each.latest.day,
            # It was judged by today's rules. The case has no clock, so it gets the basis of its own date.
            basis=flags_for(case, offers[each.offer.key], each.flags.deal.destination).basis,
            reopened=each.reopened,
        )
        for each in standings([rfp])
        if each.latest and each.offer.key in offers
    ]
