"""An offer's revisions, by round."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from django.db.models import Min

from procurement.models import OfferRevision, Rfp
from procurement.vendors.models import BidUse


@dataclass(frozen=True)
class Step:
    """An offer as two rounds left it."""

    key: str
    round: int
    before: OfferRevision
    next_round: int
    after: OfferRevision


def steps(rfp: Rfp) -> list[Step]:
    opened = [
        row["at"] for row in rfp.deadlines.order_by("round").values("round").annotate(at=Min("created_at"))
    ]
    if len(opened) < 2:
        return []
    bid_rounds = dict(BidUse.objects.filter(bid__bidder__rfp=rfp).values_list("revision", "bid__round"))
    revisions = OfferRevision.objects.filter(offer__rfp=rfp, offer__withdrawn=False).order_by(
        "offer", "-number"
    )
    found = []
    for _, group in groupby(revisions, lambda revision: revision.offer_id):
        last: dict[int, OfferRevision] = {}
        ceiling = len(opened)
        for revision in group:
            by_time = max(1, sum(time <= revision.created_at for time in opened))
            number = min(bid_rounds.get(revision.pk, by_time), max(1, ceiling))
            last.setdefault(number, revision)
            # What the buyer changed while waiting for a rebid belongs to the round before it.
            ceiling = number - 1 if revision.pk in bid_rounds else number
        key = last[max(last)].spec["id"]
        found += [Step(key, old, last[old], new, last[new]) for old, new in pairwise(sorted(last))]
    return found
