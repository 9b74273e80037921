"""Scores whole ways to serve everything, so that a fleet can be held against a mix of offers."""

from collections.abc import Sequence

from tco.case import Case
from tco.case.criteria import Criteria
from tco.findings.split import Mix
from tco.results import Option, Result
from tco.scoring.lot import quality_of
from tco.scoring.measures import between

_OF_THE_ORDER = ("slack_days", "facility_headroom", "facility_most_units")


def on_fleet(alone: Option, fleet: Option) -> Option:
    """A workload's option as the criteria see it on a fleet."""
    figures = {name: figure for name, figure in fleet.figures.items() if name in _OF_THE_ORDER}
    return alone.model_copy(update={"gates": fleet.gates, "figures": alone.figures | figures})


def way_scores(case: Case, criteria: Criteria, result: Result, ways: Sequence[Mix]) -> list[float]:
    """The mean of the workloads' scores, weighted by what each costs alone.

    Points for cost go by the way's total. How a fleet's bill is shared out then decides nothing.
    """
    options = {option.key: option for option in result.options}
    fleets = {(each.offer, each.site): each for each in result.fleets}
    cheapest = {w.id: min(filter(_priced, result.of_workload(w.id)), key=_order) for w in case.workloads}
    sizes = {name: max(option.figures["present_cost"].value, 1) for name, option in cheapest.items()}
    totals = [way.present_cost or 0 for way in ways]
    found = []
    for way, total in zip(ways, totals, strict=True):
        for_cost, score = _for_cost(criteria, cheapest, total, min(totals)), 0.0
        for lot in way.lots:
            option, points = options[lot.workload, lot.offer, lot.site], for_cost
            if not criteria.lacks_anchors(lot.workload):
                judged = on_fleet(option, fleets[lot.offer, lot.site]) if lot.shared else option
                quality = quality_of(case, criteria, judged)
                weighted = zip(criteria.items, criteria.weights(lot.workload), strict=True)
                points = sum(w * (quality[c.id].low if c.id in quality else for_cost) for c, w in weighted) / 100
            score += points * sizes[lot.workload] / sum(sizes.values())
        found.append(round(score, 9))
    return found


def _priced(option: Option) -> bool:
    return option.priced


def _order(option: Option) -> tuple[bool, float]:
    return option.rank is None, option.cost_per_result


def _for_cost(criteria: Criteria, cheapest: dict[str, Option], total: float, lowest: float) -> float:
    if criteria.price_method == "lowest_price_ratio" or any(map(criteria.lacks_anchors, cheapest)):
        return 100 if total <= lowest else 100 * max(lowest, 0) / total
    worst = best = 0.0
    for workload, option in cheapest.items():
        rows = (option.trace.row(option.rows[name]) for name in ("results", "discount"))
        results = sum(count * factor for count, factor in zip(*rows, strict=True))
        worst += (criteria.lot(workload).worst_cost or 0) * results
        best += (criteria.lot(workload).best_cost or 0) * results
    return between(total, worst, best) if worst != best else 0
