"""The problem as a mixed-integer programme, solved by HiGHS."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import highspy
import numpy as np

from tco.operations import round_down, round_up
from tco.split.problem import FREE, Band, Pair, Pick, Problem, Solution
from tco.words import say

MOST_WORK = 300_000
"""In lots looked at, which is about eight seconds. A clock would give a busy machine another award."""
_AT_THE_ROOT = 6
"""How much more a round of cuts costs than a step in the tree."""
GAP = 1e-7
_NO_COST = 1e-6
LEAST_SHARE = 1e-4
"""A lot serves at least this, so that a vendor counts as a source only when it does some work."""
_SHORTLIST_FROM = 150
_MOST_ROUNDED_LOTS = 80
_INFINITE = highspy.kHighsInf
_STATUS = highspy.HighsModelStatus
_IMPOSSIBLE = (_STATUS.kInfeasible, _STATUS.kUnboundedOrInfeasible)
"""Every variable has bounds, so nothing is unbounded."""
Terms = Iterable[tuple[int, float]]


class OutOfTime(Exception):
    """No award was found, and none was shown to be impossible."""


@dataclass
class _Model:
    costs: list[Pair] = field(default_factory=list)
    uppers: list[float] = field(default_factory=list)
    whole: list[bool] = field(default_factory=list)
    rows: list[tuple[float, dict[int, float], float]] = field(default_factory=list)

    def variable(self, cost: Pair = FREE, upper: float = 1, *, whole: bool = True) -> int:
        self.costs.append(cost)
        self.uppers.append(upper)
        self.whole.append(whole)
        return len(self.costs) - 1

    def require(self, terms: Terms, *, least: float = -_INFINITE, most: float | None = None) -> None:
        if least > -_INFINITE or most is not None:
            self.rows.append((least, dict(terms), _INFINITE if most is None else most))

    def loaded(self, scale: float) -> highspy.Highs:
        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        options = {"output_flag": False, "threads": 1, "mip_rel_gap": GAP}
        for name, value in (options | {"mip_abs_gap": 0.0, "mip_feasibility_tolerance": 1e-8}).items():
            highs.setOptionValue(name, value)
        count = len(self.costs)
        columns = np.arange(count, dtype=np.int32)
        highs.addVars(count, np.zeros(count), np.array(self.uppers, dtype=float))
        highs.changeColsCost(count, columns, np.array([cost[0] * scale for cost in self.costs]))
        highs.changeColsIntegrality(count, columns, np.array(self.whole, dtype=np.uint8))
        for least, terms, most in self.rows:
            indices = np.array(list(terms), dtype=np.int32)
            highs.addRow(least, most, len(terms), indices, np.array(list(terms.values()), dtype=float))
        return highs


@dataclass(frozen=True)
class _Lot:
    band: Band
    chosen: int
    units: int
    share: int


def solve(problem: Problem, most_work: int = MOST_WORK, *, any_will_do: bool = False) -> Solution | None:
    """None when the limits leave no award. A search that is cut short competes with rounding."""
    bands = list(_within_limits(problem))
    if {band.workload for band in bands} != set(problem.workloads):
        return None
    model = _Model()
    lots = [_lot(model, band) for band in bands]
    _serve_demand(model, problem, lots)
    _take_on_offers(model, problem, lots)
    for name, limit in problem.limits.items():
        model.require(((lot.units, lot.band.uses[name]) for lot in lots if name in lot.band.uses), most=limit)
    # In a currency's own units, costs can lie outside the range that HiGHS's tolerances suit.
    scale = 1e4 / max(1, *(abs(cost[0]) for cost in model.costs))
    for kind, budget in enumerate((problem.max_present_cost, problem.max_capital)):
        spent = ((at, cost[kind] * scale) for at, cost in enumerate(model.costs) if cost[kind])
        model.require(spent, most=None if budget is None else budget * scale)
    highs = model.loaded(0 if any_will_do else scale)
    if len(lots) > _SHORTLIST_FROM and not any_will_do:
        most_work //= 2
        _start_from_shortlist(highs, model.loaded(scale), lots, most_work)
    _stop_after(highs, most_work, len(lots))
    if _solves(highs):
        return Solution(_picks(highs, lots, problem), _cost(highs) / scale, 0)
    if highs.getModelStatus() in _IMPOSSIBLE:
        return None
    rounding = _rounding(model.loaded(scale), lots)
    if rounding.bound == _INFINITE:
        return None
    best = min(filter(None, (highs if _has_award(highs) else None, rounding.award)), key=_cost, default=None)
    if best is None:
        raise OutOfTime
    cost, bound = _cost(best), max(rounding.bound, highs.getInfo().mip_dual_bound)
    gap = min(max(cost - bound, 0) / abs(cost), 1) if cost else float(bound < 0)
    return Solution(_picks(best, lots, problem), cost / scale, gap)


def _stop_after(highs: highspy.Highs, most_work: int, lots: int) -> None:
    """HiGHS asks at the same points of its search on any machine."""
    done = 0

    def count(event: highspy.HighsCallbackEvent) -> None:
        nonlocal done
        done += lots * (1 if event.data_out.mip_node_count else _AT_THE_ROOT)
        event.interrupt(done > most_work)

    highs.cbMipInterrupt.subscribe(count)


def _cost(highs: highspy.Highs) -> float:
    return highs.getInfo().objective_function_value


def _solves(highs: highspy.Highs) -> bool:
    highs.run()
    return highs.getModelStatus() == _STATUS.kOptimal


def _has_award(highs: highspy.Highs) -> bool:
    return highs.getInfo().primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible


@dataclass(frozen=True)
class _Rounding:
    bound: float
    """The least cost if units may be fractions. Infinite if even that leaves no award."""
    award: highspy.Highs | None


def _rounding(highs: highspy.Highs, lots: list[_Lot]) -> _Rounding:
    highs.setOptionValue("solve_relaxation", True)
    if not _solves(highs):
        return _Rounding(_INFINITE if highs.getModelStatus() in _IMPOSSIBLE else -_INFINITE, None)
    return _Rounding(_cost(highs), highs if _dive(highs, lots) else None)


def _dive(relaxed: highspy.Highs, lots: list[_Lot]) -> bool:
    """Makes each lot whole, largest first, and solves for the rest again. It never goes back on a choice."""

    def fix(lot: _Lot, units: int | None) -> None:
        chosen = int(units is not None)
        relaxed.changeColBounds(lot.chosen, chosen, chosen)
        relaxed.changeColBounds(lot.units, units or 0, units or 0)
        relaxed.changeColBounds(lot.share, 0, 0 if units is None else lot.band.may_serve(units))

    def holds(lot: _Lot, units: int | None) -> bool:
        fix(lot, units)
        return _solves(relaxed)

    waiting = list(range(len(lots)))
    for _ in range(_MOST_ROUNDED_LOTS):
        values = list(relaxed.getSolution().col_value)
        used = [at for at in waiting if values[lots[at].chosen] > 1e-9]
        if not used:
            break
        at = max(used, key=lambda at: (lots[at].band.whole, values[lots[at].share]))
        waiting.remove(at)
        if not any(holds(lots[at], units) for units in (*_nearest_sizes(lots[at], values), None)):
            return False
    for at in waiting:
        fix(lots[at], None)
    relaxed.setOptionValue("solve_relaxation", False)
    return _solves(relaxed)


def _nearest_sizes(lot: _Lot, values: list[float]) -> list[int]:
    """The whole orders on either side of a fractional one, which pays for only a part of its spares."""
    band = lot.band
    blocks = (values[lot.units] - band.spare_units * values[lot.chosen]) / band.block_units
    sizes = (int(rounded(blocks)) * band.block_units + band.spare_units for rounded in (round_up, round_down))
    return list(dict.fromkeys(min(max(size, band.least_units), band.most_units) for size in sizes))


def _picks(highs: highspy.Highs, lots: list[_Lot], problem: Problem) -> tuple[Pick, ...]:
    values = list(highs.getSolution().col_value)
    won = ((lot, round(values[lot.units])) for lot in lots if values[lot.chosen] > 0.5)
    return tuple(
        _trimmed(Pick(lot.band, units, min(round(values[lot.share], 12), lot.band.may_serve(units))), problem)
        for lot, units in won
    )


def _trimmed(pick: Pick, problem: Problem) -> Pick:
    """Units that cost nothing until they are used leave the solver free to name any number of them."""
    band = pick.band
    if band.share_per_block is None or max(map(abs, band.per_unit)) > _NO_COST:
        return pick
    needed = int(round_up(pick.share / band.share_per_block)) * band.block_units + band.spare_units
    least = max(needed, band.least_units, problem.least_units.get(band.offer, 0))
    return replace(pick, units=min(pick.units, least))


def _within_limits(problem: Problem) -> Iterator[Band]:
    """Otherwise fractions of a job that fits nowhere would fill the shortlist."""
    for band in problem.bands:
        room = (
            problem.limits[name] / used for name, used in band.uses.items() if used and name in problem.limits
        )
        most = min(band.most_units, int(round_down(min(room, default=band.most_units))))
        if most >= band.least_units:
            yield band if most == band.most_units else replace(band, most_units=most)


def _start_from_shortlist(
    highs: highspy.Highs, trial: highspy.Highs, lots: list[_Lot], most_work: int
) -> None:
    """On a large problem HiGHS spends all its time on bounds, so it is handed a good award to start from.

    That comes from the offers which win when units may be fractions, and those that win without them.
    """

    def allow(some: Iterable[_Lot], upper: int) -> None:
        for lot in some:
            trial.changeColBounds(lot.chosen, 0, upper)

    shortlist: list[_Lot] = []
    trial.setOptionValue("solve_relaxation", True)
    for _ in range(2):
        if not _solves(trial):
            break
        values = list(trial.getSolution().col_value)
        won = {(lot.band.offer, lot.band.workload) for lot in lots if values[lot.share] > LEAST_SHARE}
        shortlist += [lot for lot in lots if (lot.band.offer, lot.band.workload) in won]
        allow(shortlist, 0)
    allow(lots, 0)
    allow(shortlist, 1)
    trial.setOptionValue("solve_relaxation", False)
    _stop_after(trial, most_work, len(shortlist))
    trial.run()
    if _has_award(trial):
        highs.setSolution(trial.getSolution())


def _lot(model: _Model, band: Band) -> _Lot:
    fixed = (band.fixed[0] + band.at_no_demand[0] - band.unused_minimum, band.fixed[1] + band.at_no_demand[1])
    chosen, units = model.variable(fixed), model.variable(band.per_unit, band.most_units)
    share = model.variable(band.at_whole_demand, whole=False)
    model.require({units: 1, chosen: -band.least_units}.items(), least=0)
    model.require({units: 1, chosen: -band.most_units}.items(), most=0)
    model.require({share: 1, chosen: -band.may_serve(band.most_units)}.items(), most=0)
    least_share = 1 if band.whole else max(band.least_share, LEAST_SHARE)
    model.require({share: 1, chosen: -least_share}.items(), least=0)
    if band.share_per_block is not None:
        working = {units: 1.0, chosen: -float(band.spare_units)}
        if band.block_units > 1:
            blocks = model.variable(upper=band.most_units // band.block_units)
            model.require((working | {blocks: -band.block_units}).items(), least=0)
            working = {blocks: 1.0}
        model.require((working | {share: -1 / min(band.share_per_block, 1)}).items(), least=0)
    return _Lot(band, chosen, units, share)


def _grouped(lots: Iterable[_Lot], *fields: str) -> Iterator[list[_Lot]]:
    groups: dict[tuple[object, ...], list[_Lot]] = defaultdict(list)
    for lot in lots:
        groups[tuple(getattr(lot.band, name) for name in fields)].append(lot)
    return iter(groups.values())


def _serve_demand(model: _Model, problem: Problem, lots: list[_Lot]) -> None:
    for group in _grouped(lots, "workload"):
        model.require(((lot.share, 1) for lot in group), least=1, most=1)
        if not all(lot.band.whole for lot in group):
            for own in _grouped(group, "vendor"):
                model.require(((lot.share, 1) for lot in own), most=problem.max_vendor_share)


def _take_on_offers(model: _Model, problem: Problem, lots: list[_Lot]) -> None:
    vendors = []
    for of_vendor in _grouped(lots, "vendor"):
        vendor = model.variable((problem.vendor_costs.get(of_vendor[0].band.vendor, 0), 0))
        vendors.append((vendor, 1))
        model.require([(vendor, -1), *((lot.chosen, 1) for lot in of_vendor)], least=0)
        for of_offer in _grouped(of_vendor, "offer"):
            name = of_offer[0].band.offer
            offer = model.variable(problem.order_costs.get(name, FREE))
            model.require({vendor: 1, offer: -1}.items(), least=0)
            # An order's own cost may be a credit, which only an order earns.
            model.require([(offer, -1), *((lot.chosen, 1) for lot in of_offer)], least=0)
            for bands in _grouped(of_offer, "option"):
                model.require([(offer, 1), *((lot.chosen, -1) for lot in bands)], least=0)
            # Implied by the rows above once units are whole, but it makes the search far shorter.
            for served in _grouped(of_offer, "workload"):
                model.require([(offer, 1), *((lot.share, -1) for lot in served)], least=0)
            if least := problem.least_units.get(name):
                model.require([(offer, -least), *((lot.units, 1) for lot in of_offer)], least=0)
            _meet_minimum(model, of_offer)
    model.require(vendors, least=problem.least_vendors, most=problem.most_vendors)


def _meet_minimum(model: _Model, lots: list[_Lot]) -> None:
    """What one workload leaves unused is paid, less what the others spend. Exact unless a month passes it."""
    if not (most := max(lot.band.unused_minimum for lot in lots)):
        return
    paid = model.variable((most, 0), whole=False)
    for lot in (lot for lot in lots if lot.band.unused_minimum):
        spent = {each.chosen: min(each.band.towards_minimum / most, 1) for each in lots}
        model.require((spent | {paid: 1, lot.chosen: -lot.band.unused_minimum / most}).items(), least=0)


def conflict(problem: Problem) -> list[str]:
    """Limits that cannot all hold: lift any one, and the rest of these can."""
    needed = _limit_names(problem)
    for name in list(needed):
        others = [each for each in needed if each != name]
        try:
            if solve(_keeping(problem, others), MOST_WORK // 8, any_will_do=True) is None:
                needed = others
        except OutOfTime:
            continue
    return needed


_SINGLE = {
    "max_present_cost": say("The budget for the present cost"),
    "max_capital": say("The budget for capex"),
    "max_vendor_share": say("The largest share for one vendor"),
}


def _minimum_order(offer: str) -> str:
    return say("The minimum order of {0}", offer)


def _limit_names(problem: Problem) -> list[str]:
    single = [label for name, label in _SINGLE.items() if getattr(problem, name) is not None]
    return [*map(_minimum_order, problem.least_units), *problem.limits, *single]


def _keeping(problem: Problem, names: list[str]) -> Problem:
    lifted: dict[str, Any] = {name: None for name, label in _SINGLE.items() if label not in names}
    return replace(
        problem,
        limits={name: limit for name, limit in problem.limits.items() if name in names},
        least_units={offer: n for offer, n in problem.least_units.items() if _minimum_order(offer) in names},
        **lifted,
    )
