"""The few options whose working a PDF prints. Its summary tables still hold every option."""

from dataclasses import dataclass

from tco.findings.scores import Score
from tco.recommendation import awarded, lot_scores, top_options
from tco.results import Key, Result

LEADING = 3


@dataclass(frozen=True)
class Shortlist:
    chosen: frozenset[Key]
    """Each workload's awarded options, or else the one that leads."""
    leading: frozenset[Key]
    """Those, the top score, the cheapest, and the next best until there are `LEADING`."""


def scores_of(result: Result, workload: str) -> dict[Key, Score]:
    lot = lot_scores(result, workload)
    return {(workload, one.offer, one.site): one for one in lot.scores} if lot and lot.scored else {}


def shortlist_of(result: Result) -> Shortlist:
    chosen: set[Key] = set()
    leading: set[Key] = set()
    for workload in dict.fromkeys(option.workload for option in result.options):
        priced_first = sorted(result.ranking(workload), key=lambda one: not one.priced)
        by_cost, scores = [option.key for option in priced_first], scores_of(result, workload)
        places = {at: score.place for at, score in scores.items() if score.place}
        best_first = sorted(by_cost, key=lambda at: places.get(at, len(by_cost) + 1))
        top = [option.key for option in top_options(result, workload)[:1]] or best_first[:1]
        own = [option.key for option in awarded(result, workload)] or top
        needed = {*own, *top, by_cost[0]}
        rest = [at for at in best_first if at not in needed]
        chosen.update(own)
        leading.update(needed, rest[: max(LEADING - len(needed), 0)])
    return Shortlist(frozenset(chosen), frozenset(leading))
