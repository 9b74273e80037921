"""Which bids the buyer may see. A sealed bid is no offer and no import, so nothing else can show it."""

from collections.abc import Iterable

from django.db.models import QuerySet

from procurement.models import Rfp
from procurement.stages.models import seal_of
from procurement.vendors.models import Bid


def readable(rfp: Rfp) -> QuerySet[Bid]:
    bids, seal = Bid.objects.filter(bidder__rfp=rfp).select_related("bidder", "file"), seal_of(rfp)
    return bids.exclude(round=seal.round) if seal else bids


def replaced(bids: Iterable[Bid]) -> set[int]:
    """The ids of those that their vendor sent again, under the same name and in the same round."""
    names = {bid.pk: (bid.bidder_id, bid.round, bid.file.name) for bid in bids}
    return names.keys() - {name: pk for pk, name in sorted(names.items())}.values()


def unopened(rfp: Rfp) -> list[Bid]:
    old = replaced(readable(rfp))
    return [bid for bid in readable(rfp).filter(openings=None) if bid.pk not in old]
