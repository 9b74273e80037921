"""Runs the indicative offers through the engine, and keeps the best of each way. Needs no database."""

import datetime
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import cast

import numpy as np

from catalog import facts
from catalog.market.prices import Market
from procurement.budget.answer import Estimate, Stretch, WayBudget
from procurement.budget.flags import flags
from procurement.budget.indicative import WAYS, Draft, Indicative, Way
from procurement.budget.question import Question
from tco.analysis.cash import cash_flow
from tco.analysis.changes import demand_of, scaling
from tco.analysis.program import Formula, Program
from tco.analysis.ranges import uncertain_nodes
from tco.analysis.simulation import stream
from tco.case import Case, TrainingWorkload
from tco.case.analysis import Widths
from tco.kinds import KINDS
from tco.names import GateName
from tco.numbers import number
from tco.operations import Value
from tco.option import cost_per_result, sketch, work_out
from tco.results import Option
from tco.situation import Situation, situations
from tco.words import say

_DRAWS, _SEED = 500, 1
_MUST_PASS = (GateName.SERVICE_LEVEL, GateName.CAPACITY, GateName.MEMORY, GateName.EXPORT)
_MONTHLY_TOKENS = np.logspace(9, 13, 25)
_RUN_FACTORS = (0.01, 0.1, 0.3, 1, 3, 10, 100)
"""Few, since each size of a training run is a search of its own."""


def estimate(
    question: Question,
    market: Market,
    today: datetime.date,
    with_facts: Callable[[Case], Case] = facts.builtin,
) -> Estimate:
    return priced(Draft(question, market, today), with_facts, _factors(question))


def priced(draft: Draft, with_facts: Callable[[Case], Case], factors: Sequence[float] = ()) -> Estimate:
    """`factors` give the volumes of its chart."""
    question, case = draft.question, with_facts(draft.case())
    (workload,) = case.workloads
    ways, chosen = [], {}
    for way in WAYS:
        places = [situations(case, o, workload)[0] for o in case.offers if draft.offers[o.id].way == way]
        tried = [(place, sketch(place)) for place in places]
        if not (able := [pair for pair in tried if _obstacle(pair[1]) is None]):
            reason = _obstacle(tried[0][1]) if tried else draft.lacks(way)
            ways.append(WayBudget(way=way, reason=reason))
            continue
        best = chosen[way] = work_out(min(able, key=lambda pair: pair[1].cost_per_result)[0])
        costs = np.min([_costs_at(*pair, factors) for pair in able], axis=0) if factors else ()
        curve = tuple(float(cost) if math.isfinite(cost) else None for cost in costs)
        ways.append(_budget(draft.offers[best.offer], best, case.rfp.months, curve))
    volumes = tuple(question.volume * factor for factor in factors)
    return Estimate(
        currency=case.rfp.currency,
        as_of=draft.today,
        months=case.rfp.months,
        tokens=question.tokens,
        result_name=KINDS[workload.kind].result_name,
        ways=tuple(ways),
        best=min(chosen, key=lambda way: chosen[way].cost_per_result, default=None),
        volumes=volumes,
        stretches=tuple(_stretches(volumes, ways)) if factors else (),
        flags=dict(flags(draft, case, chosen)),
        assumptions=(*filter(None, [draft.dollar]), *draft.assumed.values()),
    )


def yearly_cash(option: Option, months: int) -> float:
    return sum(cash_flow(option)) * 12 / months


def _obstacle(option: Option) -> str | None:
    if failed := [name for name in option.gates_in("fail") if name in _MUST_PASS]:
        return option.gates[failed[0]].reason
    if not option.priced:
        return option.gates[GateName.CAPACITY].reason
    return say("Some of its costs are not known here.") if option.missing else None


def _factors(question: Question) -> list[float]:
    """Of the buyer's volume, which is always among them."""
    if question.trains:
        return list(_RUN_FACTORS)
    others = [float(factor) for factor in _MONTHLY_TOKENS / question.tokens if abs(math.log(factor)) > 0.05]
    return sorted([1, *others])


def _costs_at(place: Situation, option: Option, factors: Sequence[float]) -> Value:
    """With the fleet sized anew for each volume."""
    work = place.workload
    if not isinstance(work, TrainingWorkload):
        return cast(Value, scaling(option, demand_of(option), "cost_per_result", hold=False)(factors)[0])
    runs = (work.model_copy(update={"tokens": work.tokens * factor}) for factor in factors)
    return np.array([cost_per_result(replace(place, workload=run)) or math.inf for run in runs])


def _budget(offer: Indicative, option: Option, months: int, curve: tuple[float | None, ...]) -> WayBudget:
    yearly, units = yearly_cash(option, months), option.value("units")
    low, high = _spread(option, offer.speed.errors if offer.speed else ())
    upfront = cash_flow(option)[0]
    if offer.way == "own":
        # Recoverable VAT is no cost, but it is paid at the border.
        upfront += (option.value("landed_credits") or 0) - (option.value("landed_waiting") or 0)
    return WayBudget(
        way=offer.way,
        system=_system(offer, units or 0),
        units=None if units is None else int(units),
        yearly_low=yearly * min(low, 1),
        yearly=yearly,
        yearly_high=yearly * max(high, 1),
        upfront=upfront,
        cost_per_result=option.cost_per_result,
        present_cost_by_category={name.value: figure.value for name, figure in option.categories.items()},
        prices=offer.prices,
        sources=(
            *dict.fromkeys(price.source for price in offer.prices),
            *offer.price_sources,
            *(offer.speed.sources if offer.speed else ()),
        ),
        curve=curve,
    )


def _system(offer: Indicative, units: float) -> str:
    if offer.way == "api":
        return say("Pay by the token")
    if offer.way == "own":
        name = offer.name if offer.name.startswith("DGX") else say("{0} server", offer.name)
        return say("{0} × {1}", number(units), name)
    rented = say("{0} × {1}", number(units * offer.spec["system"]["accelerators"]), offer.name)
    return rented if offer.way == "reserve" else say("Up to {0}", rented)


def _spread(option: Option, errors: Sequence[float]) -> tuple[float, float]:
    """The 10th and 90th percentile of the cash cost, over its base case.

    Nothing is ordered yet, so each draw sizes its own fleet. The work is the buyer's answer, and stays put.
    """
    figure = option.figures["cash_cost_per_result"]
    ranges = uncertain_nodes(option, Widths(), "cash_cost_per_result")
    varied = {at: each for at, each in ranges.items() if not each.key.startswith("workloads.")}
    # The value is a median across providers, so half of the draws fall on each side of it.
    draws = {
        at: np.interp(stream(each.key, _SEED).random(_DRAWS), (0, 0.5, 1), (each.low, each.value, each.high))
        for at, each in varied.items()
    }
    if errors:
        rate = option.figures["replica_output_tokens_per_s"]
        draws[rate.node] = rate.value * stream("speed", _SEED).choice(errors, _DRAWS)
    formula = Formula(option.trace, figure.node, {at: at for at in draws})
    costs = Program([formula], hold=False).run(_DRAWS, lambda at, block: draws[at][block])[0]
    low, high = np.quantile(costs[np.isfinite(costs)], (0.1, 0.9)) / figure.value if figure.value else (1, 1)
    return float(low), float(high)


def _stretches(volumes: Sequence[float], ways: Sequence[WayBudget]) -> Iterator[Stretch]:
    def cheapest(at: int) -> Way | None:
        costs = {each.way: cost for each in ways if each.curve and (cost := each.curve[at]) is not None}
        return min(costs, key=costs.__getitem__, default=None)

    edges = [volumes[0], *np.sqrt(np.multiply(volumes[:-1], volumes[1:])).tolist(), volumes[-1]]
    for way, group in groupby(range(len(volumes)), cheapest):
        places = list(group)
        if way:
            yield Stretch(way=way, start=edges[places[0]], end=edges[places[-1] + 1])
