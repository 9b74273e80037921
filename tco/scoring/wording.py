"""The scoring rules in words, for pages and documents."""

from tco.case.criteria import Criteria, Criterion, Measure
from tco.numbers import number
from tco.scoring.measures import anchors
from tco.words import say

METHODS = {
    "fixed_anchors": say("Cost is scored against fixed anchors, so a new bid can't reorder the others."),
    "lowest_price_ratio": say(
        "Cost is scored as the lowest cost per result divided by the offer's own, so a new bid can "
        "reorder the others."
    ),
}
_SCALES: dict[Measure, str] = {
    "cost_per_result": say("The computed cost per result."),
    "delivery": say("Days to spare before it is needed: 0 points at {worst}, 100 at {best}."),
    "fabric": say("The fabric score: 0 points at {worst}, 100 at {best}."),
    "software": say("The software score: 0 points at {worst}, 100 at {best}."),
    "support": say("The support score: 0 points at {worst}, 100 at {best}."),
    "security": say("The security score: 0 points at {worst}, 100 at {best}."),
    "facility": say("Room for the fleet to grow at your site: 0 points at {worst}%, 100 at {best}%."),
    "allocation_risk": say("Low risk is 100, medium 50 and high 0: 0 points at {worst}, 100 at {best}."),
    "evaluators": say("The score that the evaluators agree."),
}


def scale(criterion: Criterion) -> str:
    worst, best = anchors(criterion)
    return _SCALES[criterion.measure].format(worst=number(worst, 9), best=number(best, 9))


def cost_anchors(criteria: Criteria, workload: str, currency: str) -> str:
    if criteria.lacks_anchors(workload):
        return say("It has no cost anchors yet, so it can't be scored.")
    lot = criteria.lot(workload)
    if criteria.price_method != "fixed_anchors" or lot.best_cost is None or lot.worst_cost is None:
        return say("Cost is not scored against anchors here.")
    best, worst = number(lot.best_cost, 9), number(lot.worst_cost, 9)
    message = say("A cost per result of {0} {1} earns 100 points, and one of {2} {3} earns none.")
    return message.format(currency, best, currency, worst)
