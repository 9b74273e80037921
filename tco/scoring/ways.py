"""Scores whole ways to serve everything, so that a fleet can be held against a mix of offers."""

from collections.abc import Callable, Sequence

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
    lowest = min(way.present_cost or 0 for way in ways)
    return [_scorer(case, criteria, result, way)(way.present_cost or 0, lowest) for way in ways]


def total_to_match(case: Case, criteria: Criteria, result: Result, way: Mix, rival: Mix) -> float | None:
    """The highest total at which it would score as much. None if there is none."""
    own, other = (_scorer(case, criteria, result, each) for each in (way, rival))
    totals = [each.present_cost or 0 for each in (*(result.ways.found if result.ways else ()), rival)]

    def matches(total: float) -> bool:
        lowest = min(total, *totals)
        return own(total, lowest) >= other(rival.present_cost or 0, lowest)

    low, high = 1.0, way.present_cost or 0
    if matches(high):
        return high
    if not matches(low):
        return None
    for _ in range(60):
        low, high = (middle, high) if matches(middle := (low + high) / 2) else (low, middle)
    return low


def _scorer(case: Case, criteria: Criteria, result: Result, way: Mix) -> Callable[[float, float], float]:
    """From the way's total and the lowest: the mean of its lots' scores, weighted by what each costs alone.

    Points for cost go by the total, so how a fleet's bill is shared out decides nothing.
    """
    options = {option.key: option for option in result.options}
    cheapest = {
        each.id: min(
            (o for o in result.of_workload(each.id) if o.priced),
            key=lambda o: (not o.rank, o.cost_per_result),
        )
        for each in case.workloads
    }
    sizes = {name: max(option.figures["present_cost"].value, 1) for name, option in cheapest.items()}
    earned = on_cost = 0.0
    for lot in way.lots:
        size, fleet = sizes[lot.workload] / sum(sizes.values()), result.fleet_of(lot.offer, lot.site)
        if criteria.lacks_anchors(lot.workload):
            on_cost += size
            continue
        quality = quality_of(
            case, criteria, on_fleet(options[lot.key], fleet) if lot.shared and fleet else options[lot.key]
        )
        for item, weight in zip(criteria.items, criteria.weights(lot.workload), strict=True):
            earned += size * weight / 100 * (quality[item.id].low if item.id in quality else 0)
            on_cost += size * weight / 100 * (item.id not in quality)
    return lambda total, lowest: round(earned + on_cost * _for_cost(criteria, cheapest, total, lowest), 9)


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
