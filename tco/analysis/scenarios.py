"""Named changes, side by side, and the winner across latency limit and demand."""

from collections.abc import Sequence

from tco.analysis.changes import demand_of, new_values, replayed, scaling, with_values
from tco.analysis.findings import Outcome, WinnerMap
from tco.analysis.program import finite
from tco.case import Case, InferenceWorkload, Workload
from tco.case.analysis import Scenario, WhatIf
from tco.lots import options_for
from tco.money.shortfall import is_on_demand
from tco.option import sketch
from tco.results import Option
from tco.timeline import months_after

USUAL = (
    Scenario(name="Demand halves", demand=0.5),
    Scenario(name="Power price doubles", energy_price=2),
    Scenario(name="Six months late", months_late=6),
    Scenario(name="The currency falls by a fifth", exchange_rates=1.25),
    Scenario(name="No resale value", resale=0),
)
LIMIT_FACTORS = (0.5, 0.75, 1, 1.5, 2)
DEMAND_FACTORS = (0.1, 0.25, 0.5, 1, 2, 4)


def what_if(options: Sequence[Option], changes: WhatIf, name: str = "") -> Outcome:
    """From the stored traces alone, with each order held."""
    costs = tuple(replayed(option, new_values(option, changes)) for option in options)
    return Outcome(name=name, costs=costs, ranked=tuple(option.rank is not None for option in options))


def outcome(case: Case, workload: Workload, options: Sequence[Option], scenario: Scenario) -> Outcome:
    if scenario.months_late:
        case = _slipped(case, scenario.months_late)
    if scenario.resized:
        for option in options:
            case = with_values(case, new_values(option, scenario))
        return what_if(options_for(case, workload, sketch), WhatIf(), scenario.name)
    if scenario.months_late:
        options = options_for(case, workload, sketch)
    return what_if(options, scenario, scenario.name)


def _slipped(case: Case, months: int) -> Case:
    offers = tuple(
        offer.model_copy(update={"delivery": months_after(offer.delivery, months)})
        if offer.delivery and not is_on_demand(offer)
        else offer
        for offer in case.offers
    )
    return case.model_copy(update={"offers": offers})


def winner_map(case: Case, workload: Workload, options: Sequence[Option]) -> WinnerMap | None:
    """Each limit is evaluated afresh. Each demand then sizes that limit's fleets again."""
    if not isinstance(workload, InferenceWorkload) or not (limits_ms := workload.slo.limits_ms()):
        return None
    metric = "tpot_ms" if "tpot_ms" in limits_ms else next(iter(limits_ms))
    tried_ms = tuple(limits_ms[metric] * factor for factor in LIMIT_FACTORS)
    rows = []
    for limit_ms in tried_ms:
        other = workload.model_copy(update={"slo": workload.slo.model_copy(update={metric: limit_ms})})
        field = options if limit_ms == limits_ms[metric] else options_for(case, other, sketch)
        by_demand = (zip(*each, strict=True) for each in zip(*map(_resized, field), strict=True))
        rows.append(tuple(Outcome(name="", costs=costs, ranked=ranked) for costs, ranked in by_demand))
    return WinnerMap(metric=metric, limits_ms=tried_ms, demand_factors=DEMAND_FACTORS, outcomes=tuple(rows))


def _resized(option: Option) -> list[tuple[float | None, bool]]:
    """For each demand, the cost per result and whether it is ranked. A fixed quantity may be too small."""
    if "cost_per_result" not in option.figures:
        return [(None, False)] * len(DEMAND_FACTORS)
    sized = ("needed_units", "working_units") if "needed_units" in option.figures else ()
    costs, *units = scaling(option, demand_of(option), "cost_per_result", *sized, hold=False)(DEMAND_FACTORS)
    fits = units[0] <= units[1] if units else [True] * len(costs)
    return [(finite(cost), bool(option.rank and fit)) for cost, fit in zip(costs, fits, strict=True)]
