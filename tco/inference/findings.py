"""What the service-level and capacity gates say about inference evidence."""

from collections.abc import Iterator

from tco.case import InferenceEvidence, Slo
from tco.checks import Check
from tco.inference.quality import check_for
from tco.inference.rate import OperatingPoint
from tco.inference.sweeps import LoadSweep
from tco.inference.volume import Plan
from tco.runs import METRICS
from tco.wording import counted, listed, number

NO_BENCHMARK = Check.unknown(
    "No benchmark is attached for this workload.",
    "Attach a load sweep of this model on this hardware.",
    "vendor",
)
ESTIMATED = Check.unknown(
    "The rate is a rough estimate from the datasheet, not a measurement.", NO_BENCHMARK.fix, "vendor"
)
NO_ESTIMATE = Check.unknown(
    "No benchmark is attached, and too little is known to estimate a layout that fits and meets the limits.",
    NO_BENCHMARK.fix,
    "vendor",
)
NO_PASS_RATE = Check.unknown(
    "No quality pass rate is given, so every reply is counted as accepted.",
    "Run your quality check on this model and precision, and enter its pass rate.",
    "engineering",
)
NO_COUNT = Check.unknown(
    "The benchmark does not say how many accelerators served it.",
    "State the count in the evidence (tested_with.accelerator_count).",
    "engineering",
)


def nothing_passes(sweeps: list[LoadSweep], slo: Slo) -> Check:
    limits = slo.limits_ms()
    steps = [load for sweep in sweeps for load in sweep.steps]
    usable = [load for load in steps if load.unusable is None]
    if not usable:
        reason = f"No run can be used. {steps[0].place}: {steps[0].unusable}."
        return Check.failed(reason, "Run the benchmark again, and attach that file.", "vendor")
    judged = [load for load in usable if load.judged(limits)]
    if not judged:
        absent = listed(METRICS[metric] for metric in limits if metric not in usable[0].latency_ms)
        reason = (
            f"No run gives {absent} at p{slo.percentile:g} or above, and a lower percentile cannot stand in."
        )
        return Check.failed(reason, "Attach runs that report that percentile.", "vendor")
    nearest = min(judged, key=lambda load: max(load.latency_ms[metric] / limits[metric] for metric in limits))
    misses = listed(
        f"{METRICS[metric]} of {number(nearest.latency_ms[metric])} ms against {number(limits[metric])} ms"
        for metric in nearest.broken(limits)
    )
    reason = f"No run meets the limits at p{slo.percentile:g}. The nearest has a {misses}."
    return Check.failed(reason, "Attach a faster layout, or relax the limit.", "vendor")


def service_level(plan: Plan, evidence: InferenceEvidence) -> Iterator[Check]:
    point = plan.point
    rate = f"One replica gives {number(float(plan.replica.rate_tokens_per_s))} tokens/s within the limits"
    binds = f"; {METRICS[point.binding]} binds" if point.binding else ""
    yield Check.passed(f"{rate}{' (interpolated)' if point.failing else ''}{binds}.")
    if point.stopped_early:
        reason = f"{rate} at the sweep's highest load, so the offer may be better than shown."
        yield Check.conditional(reason, "Extend the sweep until a limit breaks.", "vendor")
    if point.burst_may_bind:
        reason = "Time to first token binds at fixed concurrency, where its tail is often the opening burst."
        yield Check.conditional(reason, "Ask for a run at a steady request rate.", "vendor")
    if check_for(evidence, point.sweep.sample).quality_pass_rate is None:
        yield NO_PASS_RATE


def warnings(point: OperatingPoint, slo: Slo) -> Iterator[str]:
    if slo.percentile == 50 and point.limits_ms:
        yield "Limits are set at the median: no token counts as late, though half of requests may be."
    if not point.limits_ms:
        yield "The workload sets no latency limit, so the highest rate counts however slow its replies."
    if any(run.failed is None for run in point.passing.runs):
        yield "The benchmark does not count failed requests."
    for metric in point.limits_ms:
        if (used := point.passing.percentile[metric]) != slo.percentile:
            yield f"For {METRICS[metric]}, p{used:g} stands in for p{slo.percentile:g}."


def capacity(plan: Plan) -> Check:
    needed, working = float(plan.figures["needed_units"]), float(plan.fleet.working_units)
    peak = f"The peak of {number(float(plan.figures['peak_generated_tokens_per_s']))} tokens/s"
    reason = f"{peak} needs {counted(needed, 'working unit')}, and the offer has {number(max(working, 0))}."
    if plan.shortfall_units:
        fix = f"Add {counted(plan.shortfall_units, 'unit')} to the fixed quantity."
        return Check.failed(reason, fix, "vendor")
    return Check.passed(reason)
