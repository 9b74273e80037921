"""Prices to beat where the thing to beat is one total."""

from dataclasses import replace

from tco.analysis.targets import target_for, with_targets
from tco.case import Case
from tco.findings.analysis import Target
from tco.findings.split import Mix
from tco.operations import cheaper
from tco.recommendation import on_one_fleet
from tco.results import Key, Option, Result
from tco.scoring.ways import total_to_match
from tco.split.awards import place_of
from tco.split.ways import ordered


def with_aims(case: Case, result: Result) -> Result:
    """In place of any that the result holds, which an award to another offer outdates."""
    result = with_targets(case, result)
    if case.rfp.analysis is None or not result.fleets:
        return result
    order, ways = ordered(case, result), result.ways.found if result.ways else ()
    aims: dict[Key, Target | None] = {each.key: None for each in result.fleets}
    for way in ways if order else ():
        assert order is not None
        if (total := _total_to_beat(case, result, way, order)) is not None and not cheaper(
            total, way.present_cost or 0
        ):
            continue
        for option, own_cost in _rivals(result, way, order):
            allowed = None if total is None else total - ((way.present_cost or 0) - own_cost)
            scale = option.cost_per_result / option.figures["present_cost"].value
            place = place_of(case, option)
            if option.sharing:
                works = (replace(place, workload=case.workload(name)) for name in option.sharing.workloads)
                place = replace(place, together=tuple(works))
            aims[option.key] = target_for(
                place, option, None, allowed * scale if allowed and allowed > 0 else None
            )
    return result.with_traced(
        each.model_copy(update={"target": aims[each.key]}) if each.key in aims else each
        for each in result.traced
    )


def _total_to_beat(case: Case, result: Result, way: Mix, order: Mix) -> float | None:
    """None if no price would bring its score level."""
    ways = result.ways.found if result.ways else ()
    if case.criteria and ways[0].score is not None and len(order.lots) == len(case.workloads):
        return total_to_match(case, case.criteria, result, way, order)
    return order.present_cost


def _rivals(result: Result, way: Mix, order: Mix) -> list[tuple[Option, float]]:
    """With what each now costs in that way. An offer that has a fleet is asked about that, and only once."""
    chosen = {lot.offer for lot in order.lots}
    if shared := [lot for lot in way.lots if lot.shared]:
        fleet = result.fleet_of(shared[0].offer, shared[0].site)
        return [(fleet, fleet.cost_per_result)] if fleet and fleet.offer not in chosen else []
    with_fleet = {each.offer for each in result.fleets if each.rank} | chosen
    return [
        (option, lot.present_cost)
        for lot in way.lots
        if lot.workload in on_one_fleet(result)
        for option in result.of_workload(lot.workload)
        if option.rank and option.offer not in with_fleet
    ]
