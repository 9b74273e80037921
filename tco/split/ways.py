"""The one recommendation: the best way to serve every workload, on a fleet or by a mix of offers."""

from collections.abc import Sequence
from functools import cmp_to_key

from tco.case import Case
from tco.findings.split import Mix
from tco.findings.ways import Way, Ways
from tco.operations import cheaper
from tco.recommendation import lot_scores, recommended, top_options
from tco.results import Option, Result
from tco.scoring.lot import barred
from tco.scoring.ways import way_scores
from tco.split.awards import cheapest_whole, eligible_fleets, lots_of, place_of


def with_ways(case: Case, result: Result) -> Result:
    scored = any((lot := lot_scores(result, each.id)) and lot.scored for each in case.workloads)
    if len(case.workloads) == 1:
        return result.model_copy(update={"ways": Ways(found=_of_one_workload(case, result))})
    tops = [top for each in case.workloads for top in top_options(result, each.id)[:1]]
    able = [each for each in result.options if each.rank and not barred(case, each)]

    def best(fleets: Sequence[Option], served: Sequence[str] = ()) -> Mix:
        """The top scores, where they fit together. Else the cheapest, which shares lines priced per order."""
        first = cheapest_whole(case, [*fleets, *(each for each in tops if each.workload not in served)])
        if (scored and first.lots) or len(served) == len(case.workloads):
            return first
        other = cheapest_whole(case, [*fleets, *(each for each in able if each.workload not in served)])
        return other if not first.lots or cheaper(other.present_cost or 0, first.present_cost or 0) else first

    mixes = [best([])]
    mixes += [best([each], each.sharing.workloads) for each in eligible_fleets(case, result) if each.sharing]
    mixes = [mix for mix in mixes if len(mix.lots) == len(case.workloads)]
    scores: Sequence[float | None] = [None] * len(mixes)
    if scored and case.criteria and mixes:
        scores = way_scores(case, case.criteria, result, mixes)
    ways = [Way(lots=mix.lots, score=score) for mix, score in zip(mixes, scores, strict=True)]
    return result.model_copy(update={"ways": Ways(found=tuple(sorted(ways, key=cmp_to_key(_compared))))})


def _compared(one: Way, other: Way) -> int:
    """In a tie, the mix stays ahead of a fleet."""
    if one.score != other.score:
        return -1 if (one.score or 0) > (other.score or 0) else 1
    costs = one.present_cost or 0, other.present_cost or 0
    return cheaper(*reversed(costs)) - cheaper(*costs)


def _of_one_workload(case: Case, result: Result) -> tuple[Way, ...]:
    """The leader, and the best of another offer."""
    workload = case.workloads[0].id
    if not (tops := top_options(result, workload)):
        return ()
    lot = lot_scores(result, workload)
    scores = {(s.offer, s.site): s.low for s in lot.scores if s.place} if lot and lot.scored else {}
    others = [
        each
        for each in result.ranking(workload)
        if each.rank and each.offer != tops[0].offer and (not scores or (each.offer, each.site) in scores)
    ]
    others.sort(key=lambda each: -(scores.get((each.offer, each.site)) or 0))
    return tuple(
        Way(lots=cheapest_whole(case, [each]).lots, score=scores.get((each.offer, each.site)))
        for each in (tops[0], *others[:1])
    )


def ordered(case: Case, result: Result) -> Mix | None:
    """What is awarded, or else recommended. None if this evaluation does not price it."""
    award, ways = result.award, result.ways.found if result.ways else ()
    if award and award.mix:
        mix: Mix | None = getattr(result.split, award.mix, None)
        return mix if mix and all(lot.spend for lot in mix.lots if lot.units != 0) else None
    if award is None and result.ways:
        return ways[0] if ways else None
    wanted = [lot[0] for lot in award.lots] if award else [each.id for each in case.workloads]
    options = [found for workload in wanted if (found := recommended(result, workload))]
    if len(options) < len(wanted) or len(set(wanted)) < len(wanted):
        return None
    shared = award.shared if award else ()
    for way in ways:
        if {lot.key for lot in way.lots} == {each.key for each in options} and set(way.on_fleet) == set(
            shared
        ):
            return way
    orders = [each for each in options if each.workload not in shared]
    for first in [each for each in options if each.workload in shared][:1]:
        fleet = result.fleet_of(first.offer, first.site)
        if not (fleet and fleet.sharing and set(fleet.sharing.workloads) == set(shared)):
            return None
        orders.append(fleet)
    if not all(each.rank for each in orders):
        return None
    # Each as if it were the only order, as the award states it.
    return Mix(lots=tuple(lot for each in orders for lot in lots_of([(each, place_of(case, each))])[0]))
