"""Finds each mix with straight-line costs, then has the engine price and check it exactly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tco.case import Case
from tco.case.split import SplitTerms
from tco.facility.hosting import Hosting
from tco.results import Option
from tco.situation import situations
from tco.split import sites
from tco.split.candidates import Candidate, order_cost, pair, part_of
from tco.split.findings import Mix, Share, Split
from tco.split.problem import Band, Pick, Problem, Solution
from tco.split.solver import OutOfTime, conflict, solve
from tco.supply.findings import Availability
from tco.supply.stock import same

SECOND_SOURCE_SHARE = 0.8
"""Unless the buyer sets a largest share: a second source that has less than a fifth is hardly one."""
_MOST_ROUNDS = 12


def split_awards(case: Case, options: Sequence[Option]) -> Split:
    """`options` are in the result's order."""
    terms = case.split or SplitTerms()
    places = [each for w in case.workloads for offer in case.offers for each in situations(case, offer, w)]
    found = (Candidate.of(at, *each) for at, each in enumerate(zip(places, options, strict=True)))
    search = _Search({each.position: each for each in found if each})
    problem, dual_share = search.problem(terms), terms.max_vendor_share or SECOND_SOURCE_SHARE
    cheapest = search.mix(problem, explain=True)
    single = dual = cheapest
    if len(cheapest.vendors) != 1:
        single = search.mix(replace(problem, max_vendor_share=None, most_vendors=1))
    if cheapest.lots and not (len(cheapest.vendors) > 1 and terms.max_vendor_share):
        dual = search.mix(replace(problem, max_vendor_share=dual_share, least_vendors=2))
    one, two = single.present_cost, dual.present_cost
    return Split(
        cheapest=cheapest,
        single=single,
        dual=dual,
        dual_share=dual_share,
        unserved=tuple(workload.id for workload in case.workloads if workload.id not in problem.workloads),
        second_source_price=None if one is None or two is None else two - one,
    )


@dataclass(frozen=True)
class _Search:
    candidates: dict[int, Candidate]

    def problem(self, terms: SplitTerms) -> Problem:
        bands: list[Band] = []
        limits: dict[str, float] = {}
        order_costs = {}
        for each in self.candidates.values():
            taken = _limits_on(each)
            limits |= {name: max(limit, limits.get(name, 0)) for name, _, limit in taken}
            bands += each.bands({name: used for name, used, _ in taken})
            order_costs[each.option.offer] = pair(each.order_cost)
        offers = [each.situation.offer for each in self.candidates.values()]
        return Problem(
            bands,
            list(dict.fromkeys(band.workload for band in bands)),
            limits,
            order_costs,
            {offer.id: offer.min_units for offer in offers if offer.min_units and offer.kind != "api"},
            {offer.vendor: _onboarding(terms, offer.vendor) for offer in offers},
            terms.max_present_cost,
            terms.max_capital,
            terms.max_vendor_share,
        )

    def mix(self, problem: Problem, *, explain: bool = False) -> Mix:
        try:
            for _ in range(_MOST_ROUNDS):
                solution = solve(problem) if problem.bands else None
                if solution is None:
                    return Mix(conflict=tuple(conflict(problem)) if explain and problem.bands else ())
                priced = [self._priced(pick) for pick in solution.picks]
                stricter = self._stricter(problem, solution, priced)
                if stricter is None:
                    return self._mix(problem, solution, priced)
                problem = stricter
        except OutOfTime:
            pass
        return Mix(out_of_time=True)

    def _priced(self, pick: Pick) -> Option:
        each = self.candidates[pick.band.option]
        return each.option if each.is_whole else part_of(each.situation, pick.share, pick.units)

    def _stricter(self, problem: Problem, solution: Solution, priced: list[Option]) -> Problem | None:
        """Whole racks, shared gear and minimum charges are no straight lines. None if all still holds."""
        lots = list(zip(solution.picks, priced, strict=True))
        places = (self.candidates[pick.band.option].situation.site for pick in solution.picks)
        for site in {site.id: site for site in places if site}.values():
            here = [(pick, found) for pick, o in lots if o.site == site.id and (found := o.detail(Hosting))]
            for measure in sites.overruns(site, [found for _, found in here]):
                name = sites.limit_name(site, measure)
                uses = [(pick.band.uses[name], pick.units) for pick, _ in here if name in pick.band.uses]
                if not uses:
                    return _without(problem, here[-1][0])
                less = sum(used * units for used, units in uses) - min(used for used, _ in uses) / 2
                return replace(problem, limits={**problem.limits, name: less})
        for pick, option in lots:
            if option.gates_in("fail") or "present_cost" not in option.figures:
                return _without(problem, pick)
        exact = self._mix(problem, solution, priced).present_cost or 0
        budget = problem.max_present_cost
        if budget is not None and exact > budget * (1 + 1e-9) and exact > solution.cost * (1 + 1e-9):
            return _without(problem, min(solution.picks, key=lambda pick: pick.share))
        return None

    def _mix(self, problem: Problem, solution: Solution, priced: list[Option]) -> Mix:
        lots: list[Share] = []
        paid: dict[str, float] = {}
        for pick, option in zip(solution.picks, priced, strict=True):
            each = self.candidates[pick.band.option]
            own = float(order_cost(option, each.situation)[0])
            # Lateness or duty can make one lot's per-order lines dearer than another's. The dearest counts.
            before = paid.get(option.offer)
            paid[option.offer] = own if before is None else max(own, before)
            lots.append(
                Share(
                    **option.model_dump(include={"offer", "vendor", "workload", "site"}),
                    units=pick.units or None,
                    share=pick.share,
                    could_carry=1 if each.stretches else pick.band.carries(pick.units),
                    present_cost=option.figures["present_cost"].value
                    - own
                    + paid[option.offer]
                    - (before or 0),
                    gates=option.gates,
                )
            )
        onboarding = sum(problem.vendor_costs.get(vendor, 0) for vendor in {lot.vendor for lot in lots})
        return Mix(lots=tuple(lots), vendor_costs=onboarding, gap=solution.gap)


def _onboarding(terms: SplitTerms, vendor: str) -> float:
    return sum(cost.amount for cost in terms.vendor_costs if same(cost.vendor, vendor))


def _without(problem: Problem, pick: Pick) -> Problem:
    dropped = (pick.band.option, pick.band.least_units)
    return replace(problem, bands=[b for b in problem.bands if (b.option, b.least_units) != dropped])


def _limits_on(candidate: Candidate) -> list[tuple[str, float, float]]:
    offer, site, option = candidate.situation.offer, candidate.situation.site, candidate.option
    hosting, stock = option.detail(Hosting), option.detail(Availability)
    found = list(sites.per_unit(site, hosting)) if site and hosting else []
    if stock and stock.available_units is not None:
        found.append((f"The quantity available of {offer.id}", 1, stock.available_units))
    if offer.units:
        found.append((f"The fixed quantity of {offer.id}", 1, offer.units))
    return found
