"""What the service-level and capacity gates say about inference evidence."""

from collections.abc import Iterator

from tco.case import InferenceEvidence, Slo
from tco.checks import Check
from tco.inference.quality import check_for
from tco.inference.rate import OperatingPoint
from tco.inference.sweeps import LoadSweep
from tco.inference.volume import Plan
from tco.numbers import counted, number
from tco.runs import METRICS
from tco.words import listed, say

NO_BENCHMARK = Check.unknown(
    say("No benchmark is attached for this workload."),
    say("Attach a load sweep of this model on this hardware."),
    "vendor",
)
ESTIMATED = Check.unknown(
    say("The rate is a rough estimate from the datasheet, not a measurement."), NO_BENCHMARK.fix, "vendor"
)
NO_ESTIMATE = Check.unknown(
    say(
        "No benchmark is attached, and too little is known to estimate a layout that fits and meets the "
        "limits."
    ),
    NO_BENCHMARK.fix,
    "vendor",
)
NO_PASS_RATE = Check.unknown(
    say("No quality pass rate is given, so every reply is counted as accepted."),
    say("Run your quality check on this model and precision, and enter its pass rate."),
    "engineering",
)
NO_COUNT = Check.unknown(
    say("The benchmark does not say how many accelerators served it."),
    say("State the count in the evidence (tested_with.accelerator_count)."),
    "engineering",
)


def nothing_passes(sweeps: list[LoadSweep], slo: Slo) -> Check:
    limits, at = slo.limits_ms(), number(slo.percentile, 6)
    steps = [load for sweep in sweeps for load in sweep.steps]
    usable = [load for load in steps if load.unusable is None]
    if not usable:
        reason = say("No run can be used. {0}: {1}.", steps[0].place, steps[0].unusable)
        return Check.failed(reason, say("Run the benchmark again, and attach that file."), "vendor")
    judged = [load for load in usable if load.judged(limits)]
    if not judged:
        absent = listed(METRICS[metric] for metric in limits if metric not in usable[0].latency_ms)
        reason = say("No run gives {0} at p{1} or above, and a lower percentile cannot stand in.", absent, at)
        return Check.failed(reason, say("Attach runs that report that percentile."), "vendor")
    nearest = min(judged, key=lambda load: max(load.latency_ms[metric] / limits[metric] for metric in limits))
    misses = listed(
        say("{0} of {1} ms against {2} ms", METRICS[m], number(nearest.latency_ms[m]), number(limits[m]))
        for m in nearest.broken(limits)
    )
    reason = say("No run meets the limits at p{0}. The nearest has a {1}.", at, misses)
    return Check.failed(reason, say("Attach a faster layout, or relax the limit."), "vendor")


def service_level(plan: Plan, evidence: InferenceEvidence) -> Iterator[Check]:
    point = plan.point
    tokens = number(float(plan.replica.rate_tokens_per_s))
    rate = say("One replica gives {0} tokens/s within the limits", tokens)
    binds = say("; {0} binds", METRICS[point.binding]) if point.binding else ""
    yield Check.passed(rate + (say(" (interpolated)") if point.failing else "") + binds + ".")
    if point.stopped_early:
        reason = say("{0} at the sweep's highest load, so the offer may be better than shown.", rate)
        yield Check.conditional(reason, say("Extend the sweep until a limit breaks."), "vendor")
    if point.burst_may_bind:
        reason = say(
            "Time to first token binds at fixed concurrency, where its tail is often the opening burst."
        )
        yield Check.conditional(reason, say("Ask for a run at a steady request rate."), "vendor")
    if check_for(evidence, point.sweep.sample).quality_pass_rate is None:
        yield NO_PASS_RATE


def warnings(point: OperatingPoint, slo: Slo) -> Iterator[str]:
    if slo.percentile == 50 and point.limits_ms:
        yield say("Limits are set at the median: no token counts as late, though half of requests may be.")
    if not point.limits_ms:
        yield say("The workload sets no latency limit, so the highest rate counts however slow its replies.")
    if any(run.failed is None for run in point.passing.runs):
        yield say("The benchmark does not count failed requests.")
    for metric in point.limits_ms:
        if (used := point.passing.percentile[metric]) != slo.percentile:
            wanted = number(slo.percentile, 6)
            yield say("For {0}, p{1} stands in for p{2}.", METRICS[metric], number(used, 6), wanted)


def capacity(plan: Plan) -> Check:
    needed = counted(float(plan.figures["needed_units"]), "working unit")
    working = number(max(float(plan.fleet.working_units), 0))
    peak = say("The peak of {0} tokens/s", number(float(plan.figures["peak_generated_tokens_per_s"])))
    reason = say("{0} needs {1}, and the offer has {2}.", peak, needed, working)
    if plan.shortfall_units:
        fix = say("Add {0} to the fixed quantity.", counted(plan.shortfall_units, "unit"))
        return Check.failed(reason, fix, "vendor")
    return Check.passed(reason)
