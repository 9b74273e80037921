"""Totals and places among the options that may win, and how firm the winner is."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from tco.case.criteria import Criteria
from tco.findings.scores import Earned, Removal, WeightRange
from tco.operations import cheaper
from tco.results import Option
from tco.scoring.measures import between

_PLACES = 9
"""Totals are rounded to this, so that the order of a sum can't break a tie."""


@dataclass(frozen=True)
class Entrant:
    option: Option
    cost: float
    quality: dict[str, Earned]
    """Its points on every criterion but cost."""


@dataclass(frozen=True)
class Contest:
    criteria: Criteria
    workload: str
    entrants: dict[int, Entrant]

    @cached_property
    def weights(self) -> dict[str, float]:
        ids = (item.id for item in self.criteria.items)
        return dict(zip(ids, self.criteria.weights(self.workload), strict=True))

    @cached_property
    def points(self) -> dict[int, dict[str, Earned]]:
        found: dict[int, dict[str, Earned]] = {}
        by_cost = sorted(self.entrants.items(), key=lambda pair: pair[1].cost)
        level: Entrant | None = None
        for at, entrant in by_cost:
            # Costs that tie earn the same points.
            level = entrant if level is None or cheaper(level.cost, entrant.cost) else level
            for_cost = self._for_cost(replace(entrant, cost=level.cost), by_cost[0][1].cost)
            found[at] = {name: entrant.quality.get(name) or for_cost for name in self.weights}
        return {at: found[at] for at in self.entrants}

    def at_costs(self, costs: Mapping[int, float]) -> "Contest":
        """Among those that are given a cost."""
        kept = {at: replace(each, cost=costs[at]) for at, each in self.entrants.items() if at in costs}
        return replace(self, entrants=kept)

    def _for_cost(self, entrant: Entrant, lowest: float) -> Earned:
        lot = self.criteria.lot(self.workload)
        if self.criteria.price_method == "lowest_price_ratio":
            points = 100 if entrant.cost <= lowest else 100 * lowest / entrant.cost if lowest > 0 else 0
        elif lot.worst_cost is not None and lot.best_cost is not None:
            points = between(entrant.cost, lot.worst_cost, lot.best_cost)
        else:
            return Earned(low=0, high=100, basis="unanswered")
        node = entrant.option.figures["cost_per_result"].node
        return Earned(low=points, high=points, basis="measured", value=entrant.cost, node=node)

    def _totals(self, end: str) -> dict[int, float]:
        return {
            at: round(math.fsum(w * getattr(points[c], end) for c, w in self.weights.items()) / 100, _PLACES)
            for at, points in self.points.items()
        }

    @cached_property
    def lows(self) -> dict[int, float]:
        return self._totals("low")

    @cached_property
    def highs(self) -> dict[int, float]:
        return self._totals("high")

    @cached_property
    def places(self) -> dict[int, int]:
        return _places(self.lows)

    @cached_property
    def winners(self) -> tuple[int, ...]:
        first = (at for at, place in self.places.items() if place == 1)
        return tuple(sorted(first, key=lambda at: self.entrants[at].cost))

    @property
    def challengers(self) -> list[int]:
        """Those that open answers could still put level with the winner, or ahead of it."""
        if not self.winners:
            return []
        best = self.lows[self.winners[0]]
        rivals = self.winners if len(self.winners) > 1 else ()
        return [
            at
            for at, high in self.highs.items()
            if (high > best if at in rivals else at not in self.winners and high >= best)
        ]

    def cost_to_match(self, at: int, rivals: Collection[int]) -> float | None:
        """The cost per result at which it would score as much as each of these. None if no cost would."""
        priced = [item.id for item in self.criteria.items if item.measure == "cost_per_result"]
        weight = sum(self.weights[name] for name in priced)
        if not weight:
            return None
        quality = {
            each: math.fsum(self.weights[name] * got.low for name, got in entrant.quality.items()) / 100
            for each, entrant in self.entrants.items()
        }
        costs = {each: entrant.cost for each, entrant in self.entrants.items() if each != at}
        lot, lowest = self.criteria.lot(self.workload), min(costs.values())
        # What it must earn for its cost, while the others' points stay as they are without it.
        for_cost = {each: self._for_cost(self.entrants[each], lowest).low * weight / 100 for each in rivals}
        needed = max(quality[each] + for_cost[each] for each in rivals) - quality[at]
        if self.criteria.price_method != "lowest_price_ratio":
            assert lot.worst_cost is not None and lot.best_cost is not None
            cost = lot.worst_cost + needed / weight * (lot.best_cost - lot.worst_cost)
            return cost if round(needed - weight, _PLACES) <= 0 else None
        if needed <= weight:
            return lowest * weight / needed if needed > 0 else None
        # As the cheapest it has full points, and a lower cost takes points from the others.
        cost = min(costs[each] * (quality[at] + weight - quality[each]) / weight for each in rivals)
        return cost if cost > 0 else None

    def removals(self) -> Iterator[Removal]:
        """Each losing vendor in turn, and each losing offer of a vendor that made several."""
        by_lowest = {min((entrant.cost for entrant in self.entrants.values()), default=0): self.lows}
        for name, gone in self._losing_bidders():
            rest = {at: entrant for at, entrant in self.entrants.items() if at not in gone}
            # One bid touches another's points only through the lowest cost.
            lowest = min(entrant.cost for entrant in rest.values())
            if lowest not in by_lowest:
                dearer = {at: entrant for at, entrant in self.entrants.items() if entrant.cost >= lowest}
                by_lowest[lowest] = replace(self, entrants=dearer).lows
            places = _places({at: by_lowest[lowest][at] for at in rest})
            winners = tuple(at for at in rest if places[at] == 1)
            yield Removal(
                without=name,
                winners=winners,
                changes_winner=set(winners) != set(self.winners),
                changes_order=places != _places({at: self.lows[at] for at in rest}),
            )

    def _losing_bidders(self) -> Iterator[tuple[str, set[int]]]:
        vendors: dict[str, dict[str, set[int]]] = {}
        for at, entrant in self.entrants.items():
            vendors.setdefault(entrant.option.vendor, {}).setdefault(entrant.option.offer, set()).add(at)
        for vendor, offers in vendors.items():
            groups = [(vendor, set().union(*offers.values())), *(offers.items() if len(offers) > 1 else ())]
            yield from ((name, gone) for name, gone in groups if gone.isdisjoint(self.winners))

    def weight_ranges(self) -> Iterator[WeightRange]:
        """A lead is a straight line in one weight, so each rival crosses the winner at most once."""
        if len(self.winners) != 1 or len(self.entrants) < 2:
            return
        (winner,) = self.winners
        for name, weight in self.weights.items():
            if weight >= 100:
                continue
            below: list[tuple[float, int]] = []
            above: list[tuple[float, int]] = []
            for at in self.entrants.keys() - {winner}:
                at_full = self.points[winner][name].low - self.points[at][name].low
                at_none = (100 * (self.lows[winner] - self.lows[at]) - weight * at_full) / (100 - weight)
                if min(at_full, at_none) < -1e-6:
                    (above if at_full < at_none else below).append((100 * at_none / (at_none - at_full), at))
            low, under = max(below) if below else (0, None)
            high, over = min(above) if above else (100, None)
            yield WeightRange(criterion=name, low=low, high=high, winner_below=under, winner_above=over)


def _places(totals: dict[int, float]) -> dict[int, int]:
    ordered = sorted(totals.values())
    return {at: 1 + len(ordered) - bisect_right(ordered, total) for at, total in totals.items()}
