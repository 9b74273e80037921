"""Prices every sweep that can carry the demand, and keeps the cheapest."""

from tco.case import InferenceEvidence, InferenceWorkload
from tco.fleet import UNSIZED, PresentCost, Sizing
from tco.inference import findings, quality
from tco.inference.comparability import compare
from tco.inference.estimate import estimated_runs
from tco.inference.memory import deployment_of
from tco.inference.rate import OperatingPoint, operating_point
from tco.inference.selection import select
from tco.inference.sweeps import LoadSweep, sweeps_of
from tco.inference.volume import Plan, plan
from tco.money.months import Months
from tco.names import Omission
from tco.runs import Metric, Run
from tco.serving import Point, Serving, Sweep
from tco.situation import Situation
from tco.words import say

Priced = list[tuple[Plan, float | None]]
"""Plans, best first, with their present cost; None where a fixed quantity is too small."""


def size(situation: Situation, months: Months, present_cost: PresentCost) -> Sizing:
    workload, evidence = situation.workload, situation.evidence
    assert isinstance(workload, InferenceWorkload) and isinstance(evidence, InferenceEvidence)
    if runs := select(situation, workload, evidence):
        sizing, best = _from_runs(situation, runs, months, present_cost)
        judge_evidence(situation, sizing, runs, best.point.sweep if best else None)
        return sizing
    if not evidence.estimate:
        return Sizing(service_level=[findings.NO_BENCHMARK], capacity=[UNSIZED])
    if runs := estimated_runs(situation, workload):
        sizing, best = _from_runs(situation, runs, months, present_cost)
        if best:
            unchecked = [check for check in sizing.service_level if check == findings.NO_PASS_RATE]
            sizing.service_level, sizing.alternatives = [findings.ESTIMATED, *unchecked], {}
            if best.shortfall_units:  # a guess fails nobody
                sizing.capacity = [check.model_copy(update={"state": "unknown"}) for check in sizing.capacity]
            return sizing
    return Sizing(service_level=[findings.NO_ESTIMATE], capacity=[UNSIZED])


def judge_evidence(situation: Situation, sizing: Sizing, runs: list[Run], sweep: LoadSweep | None) -> None:
    """Holds the service level to how well the runs match the work. `sweep` is the one that was used."""
    assert isinstance(situation.evidence, InferenceEvidence)
    used = [run for load in sweep.steps if not load.unusable for run in load.runs] if sweep else None
    comparison = compare(situation, runs, used)
    sizing.service_level = comparison.applied_to(sizing.service_level)
    sizing.notes.parts["comparability"] = comparison
    sizing.notes.warnings += comparison.warnings
    if sweep:
        sizing.notes.warnings += quality.warnings(situation.evidence, sweep.sample, runs)


def _from_runs(
    situation: Situation, runs: list[Run], months: Months, present_cost: PresentCost
) -> tuple[Sizing, Plan | None]:
    workload, evidence = situation.workload, situation.evidence
    assert isinstance(workload, InferenceWorkload) and isinstance(evidence, InferenceEvidence)
    slo, limits = workload.slo, workload.slo.limits_ms()
    sweeps = sweeps_of(runs, slo)

    def priced(limits_ms: dict[Metric, float]) -> Priced:
        points = [operating_point(sweep, limits_ms) for sweep in sweeps if sweep.sample.accelerator_count]
        plans = [plan(situation, workload, point, months) for point in checked_first(points, evidence)]
        pairs = [(one, None if one.shortfall_units else present_cost(one.fleet)) for one in plans]
        return sorted(pairs, key=lambda pair: _preference(*pair))

    plans = priced(limits)
    shown = tuple(_shown(sweep, limits, plans) for sweep in sweeps)
    sizing = Sizing(serving=Serving(percentile=slo.percentile, limits_ms=limits, sweeps=shown))
    if not plans:
        passes = any(operating_point(sweep, limits) for sweep in sweeps)
        sizing.service_level = [findings.NO_COUNT if passes else findings.nothing_passes(sweeps, slo)]
        sizing.capacity = [UNSIZED]
        return sizing, None
    best, cost = plans[0]
    sizing.fleet = None if cost is None else best.fleet
    sizing.candidates = tuple(each.fleet for each, _ in plans)
    sizing.again = lambda other, calendar: Sizing(plan(other, workload, best.point, calendar).fleet)
    sizing.service_level = list(findings.service_level(best, evidence))
    sizing.capacity = [findings.capacity(best)]
    sizing.notes.figures |= best.figures
    sizing.notes.parts["deployment"] = deployment_of(best)
    sizing.notes.warnings += findings.warnings(best.point, slo)
    if quality.check_for(evidence, best.point.sweep.sample).quality_pass_rate is None:
        sizing.notes.not_assessed.append(Omission.PASS_RATE)
    if workload.repair_cost is None:
        sizing.notes.not_assessed.append(Omission.REPAIR)
    if best.point.burst_may_bind:
        relaxed, cost = priced({metric: limit for metric, limit in limits.items() if metric != "ttft_ms"})[0]
        if cost is not None:
            label = say("Cost per result without the first-token limit")
            sizing.alternatives["cost_per_result_without_ttft"] = (label, relaxed.fleet)
    return sizing, best


def checked_first(points: list[OperatingPoint | None], evidence: InferenceEvidence) -> list[OperatingPoint]:
    """An engine with no pass rate counts every reply, so it would beat one that was checked."""
    found = [point for point in points if point]
    return [p for p in found if quality.check_for(evidence, p.sweep.sample).quality_pass_rate] or found


def _preference(plan: Plan, cost: float | None) -> tuple[float, float, float]:
    """Lowest cost, then highest rate per accelerator. Costs a rounding error apart are a tie."""
    rate = float(plan.replica.rate_tokens_per_s) / float(plan.replica.accelerators)
    return plan.shortfall_units, float(f"{cost or 0:.12g}"), -rate


def _shown(sweep: LoadSweep, limits_ms: dict[Metric, float], plans: Priced) -> Sweep:
    points = tuple(
        Point(
            offered_load=load.load,
            output_tokens_per_s=None if load.unusable else load.rate_tokens_per_s,
            latency_ms=load.latency_ms,
            passes=load.passes(limits_ms),
            unusable=load.unusable,
            place=load.place,
        )
        for load in sweep.steps
    )
    count = sweep.sample.accelerator_count
    shown = Sweep(label=sweep.label, accelerator_count=count, load_kind=sweep.load_kind, points=points)
    for position, (one, cost) in enumerate(plans):
        if one.point.sweep is sweep:
            found = {
                "rate_tokens_per_s": float(one.replica.rate_tokens_per_s),
                "latency_at_rate_ms": one.point.latency_ms(),
                "interpolated": one.point.failing is not None,
                "binding": one.point.binding,
                "present_cost": cost,
                "chosen": position == 0,
            }
            return shown.model_copy(update=found)
    return shown
