"""The page that shows whether an offer's evidence is comparable."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpResponse

from procurement.diligence.comparability import service
from procurement.diligence.comparability.review import Review, reviews
from procurement.web.visits import OFFER, Routes, Visit
from tco.inference.conditions import FLAGS
from tco.problems import BadInput
from tco.words import say

routes = Routes(f"{OFFER}comparability/", "offers", "offer_comparability")


@routes.get("", "offer_comparability")
def page(visit: Visit, **context: Any) -> HttpResponse:
    try:
        found = reviews(visit.offer)
    except BadInput as error:
        why = say("The evidence can't be compared as the RFP stands. {0}", error)
        return visit.turn_back(why, visit.offer)
    rows = {row.key: row for row in visit.rfp.workloads.all()}
    lots = [(rows[review.workload], review, list(_aspects(review))) for review in found]
    return visit.page("comparability.html", offer=visit.offer, lots=lots, **context)


def _aspects(review: Review) -> Iterator[dict[str, Any]]:
    for aspect in review.own.aspects if review.own else ():
        others: dict[str, list[str]] = {}
        for name, compared in review.others.items():
            for theirs in compared.aspects:
                if theirs.name == aspect.name:
                    others.setdefault(theirs.tested, []).append(name)
        yield {"aspect": aspect, "flag": FLAGS.get(aspect.verdict), "others": list(others.items())}


@routes.button("<int:workload>/accept/", "difference_accept")
def accept(visit: Visit, workload: int) -> str | HttpResponse:
    lot = visit.row(visit.rfp.workloads, workload)
    aspect, reason, seen = map(visit.typed, ("aspect", "reason", "seen"))
    if visit.attempt(lambda: service.accept(visit.actor, visit.offer, lot, aspect, reason, seen)):
        return say("The difference is accepted in your name.")
    return page(visit, typed={"workload": lot.key, "aspect": aspect, "reason": reason})


@routes.button("<int:workload>/take-back/", "difference_take_back")
def take_back(visit: Visit, workload: int) -> str:
    lot = visit.row(visit.rfp.workloads, workload)
    service.take_back(visit.actor, visit.offer, lot, visit.typed("aspect"))
    return say("The acceptance is taken back.")


@routes.button("<int:workload>/public/", "evidence_published")
def use_published(visit: Visit, workload: int) -> str:
    lot = visit.row(visit.rfp.workloads, workload)
    service.use_published(visit.actor, visit.offer, lot, visit.typed("benchmark"))
    return say("The public benchmark is attached. Add your quality pass rate to the evidence.")
