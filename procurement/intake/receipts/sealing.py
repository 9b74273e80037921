"""Which bids the buyer may see. A sealed bid is no offer and no import, so nothing else can show it."""

from collections.abc import Iterable

from django.db.models import QuerySet

from procurement.models import Rfp
from procurement.models.stages import last_open_round
from procurement.models.vendors import Bid


def readable(rfp: Rfp) -> QuerySet[Bid]:
    return Bid.objects.filter(bidder__rfp=rfp, round__lte=last_open_round(rfp)).select_related(
        "bidder", "file"
    )


def replaced(bids: Iterable[Bid]) -> set[int]:
    """The ids of those that their vendor sent again, under the same name and in the same round."""
    names = {bid.pk: (bid.bidder_id, bid.round, bid.file.name) for bid in bids}
    return names.keys() - {name: pk for pk, name in sorted(names.items())}.values()
