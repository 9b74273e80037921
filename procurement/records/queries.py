"""What looks wrong in a record that was just saved."""

from procurement.models import Offer, Part
from tco import case
from tco.market import far_price
from tco.queries import offer_queries, workload_queries
from tco.words import say


def about_offer(offer: Offer, facts: case.Facts) -> list[str]:
    record = offer.record()
    checks = offer_queries(record, far_price(record, offer.rfp.record(), facts))
    return [say("{0} {1}", check.reason, check.fix) for check in checks]


def about_part(part: Part) -> list[str]:
    record = part.record()
    return list(workload_queries(record)) if isinstance(record, case.InferenceWorkload) else []
