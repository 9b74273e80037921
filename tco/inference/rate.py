"""The rate of one replica at the latency limits, and the share of its tokens that arrive in time."""

from dataclasses import dataclass
from statistics import median
from typing import Unpack

import numpy as np

from tco.case import InferenceEvidence, Slo
from tco.expression import Declared, Expr, added, constant, least, step
from tco.inference.estimate import TOOL as ESTIMATE
from tco.inference.sweeps import LoadStep, LoadSweep
from tco.inputs import Inputs
from tco.records import weakest
from tco.runs import METRICS, Metric, Run
from tco.words import say

SOURCE = say("Method: rate at the limit")


@dataclass(frozen=True)
class OperatingPoint:
    sweep: LoadSweep
    limits_ms: dict[Metric, float]
    passing: LoadStep
    failing: LoadStep | None
    """The step that R moves towards; None when R is the passing step's own rate."""
    weight: float
    binding: Metric | None

    @property
    def stopped_early(self) -> bool:
        return self.sweep.steps[-1].passes(self.limits_ms)

    @property
    def burst_may_bind(self) -> bool:
        return self.binding == "ttft_ms" and self.sweep.load_kind == "concurrency"

    def rate_without_burst(self) -> float:
        """The sweep's rate without the first-token limit, if an opening burst may bind. Else 0."""
        others = dict(self.limits_ms)
        others.pop("ttft_ms", None)
        relaxed = operating_point(self.sweep, others) if self.burst_may_bind else None
        if relaxed is None:
            return 0
        low, high = (load.rate_tokens_per_s for load in (relaxed.passing, relaxed.failing or relaxed.passing))
        return low + relaxed.weight * (high - low)

    def latency_ms(self) -> dict[Metric, float]:
        low, high = self.passing.latency_ms, (self.failing or self.passing).latency_ms
        return {metric: low[metric] + self.weight * (high[metric] - low[metric]) for metric in self.limits_ms}


def operating_point(sweep: LoadSweep, limits_ms: dict[Metric, float]) -> OperatingPoint | None:
    passing = [index for index, load in enumerate(sweep.steps) if load.passes(limits_ms)]
    if not passing:
        return None
    index = max(passing, key=lambda index: (sweep.steps[index].rate_tokens_per_s, index))
    best = sweep.steps[index]
    if index + 1 == len(sweep.steps):
        return OperatingPoint(sweep, limits_ms, best, None, 0, None)
    following = sweep.steps[index + 1]
    under, over = best.latency_ms, following.latency_ms
    weights = {m: (limits_ms[m] - under[m]) / (over[m] - under[m]) for m in following.broken(limits_ms)}
    binding = min(weights, key=weights.__getitem__, default=None)
    faster = following.judged(limits_ms) and following.rate_tokens_per_s > best.rate_tokens_per_s
    if binding and weights[binding] > 0 and faster:
        return OperatingPoint(sweep, limits_ms, best, following, weights[binding], binding)
    return OperatingPoint(sweep, limits_ms, best, None, 0, binding)


def measured(
    evidence: Inputs,
    load: LoadStep,
    name: str,
    label: str,
    value: float,
    unit: str,
    **declared: Unpack[Declared],
) -> Expr:
    """A value of one load step, as an input that names its file and row."""
    record = evidence.record
    source = say("{0}: {1}", record.source, load.place) if record.source else load.place
    grade = record.grade or evidence.grade
    if load.runs[0].tool == ESTIMATE:
        source, grade = load.place, "estimated"
    elif isinstance(record, InferenceEvidence) and record.basis != "measured":
        grade = weakest(grade, "estimated")
    return evidence.found(f"{load.place}.{load.load}.{name}", label, value, unit, source, grade, **declared)


def settled(evidence: Inputs, load: LoadStep, name: str, label: str, value: float, unit: str = "") -> Expr:
    """One that chose the sweep or the way to read it, and so cannot vary."""
    return measured(evidence, load, name, label, value, unit, held=True, roles=("structure",))


def replica_rate(point: OperatingPoint, evidence: Inputs, slo: Inputs) -> Expr:
    label, unit = say("Rate of one replica at the limit"), "tokens/s"
    passing, failing = point.passing, point.failing

    def rate(load: LoadStep, label: str) -> Expr:
        # An interpolated rate carries the range itself, so the runs under it must not vary as well.
        held, value = failing is not None, load.rate_tokens_per_s
        return measured(evidence, load, "rate", label, value, unit, held=held, roles=("picks_runs",))

    def latency(load: LoadStep, metric: Metric, label: str) -> Expr:
        return settled(evidence, load, metric, label, load.latency_ms[metric], "ms")

    low = rate(passing, say("Rate of the best passing run"))
    key, best = f"{evidence.key}.rate_within.{'+'.join(point.limits_ms)}", point.rate_without_burst()
    if failing is None:
        between = (float(low), best) if best > float(low) else None
        return step(
            label, low, unit, SOURCE, key=key if between else "", between=between, belongs_to="evidence"
        )
    high, weights = rate(failing, say("Rate of the next run")), []
    for metric in failing.broken(point.limits_ms):
        under = latency(passing, metric, say("Passing {0}", METRICS[metric]))
        over = latency(failing, metric, say("Failing {0}", METRICS[metric]))
        weights.append((slo(metric, held=True) - under) / (over - under))
    weight = step(say("Way from the passing run to the next"), least(*weights), "share", SOURCE)
    declared = Declared(belongs_to="evidence", between=(float(low), max(float(high), best)))
    between_runs, label = low + weight * (high - low), say("{0}, interpolated", label)
    return step(label, between_runs, unit, SOURCE, at_best="estimated", key=key, **declared)


def attainment(point: OperatingPoint, evidence: Inputs, slo: Slo) -> Expr:
    label, source = say("Share of tokens in time"), say("Method: attainment")
    if slo.percentile == 50 or not point.limits_ms:
        return step(label, constant(1), "share", say("{0}; no token is counted late", source))
    shares = (_share_in_time(run, point.limits_ms) for run in point.passing.runs)
    exact = [share for share in shares if share is not None]
    if point.failing is None and len(exact) == len(point.passing.runs):
        name = f"in_time.{'+'.join(point.limits_ms)}"
        counted = say("Output tokens whose request met every limit")
        share = measured(evidence, point.passing, name, counted, median(exact), "share")
        return step(label, share, "share", source)
    late = []
    for metric in point.limits_ms:
        load = min(filter(None, (point.passing, point.failing)), key=lambda load: load.percentile[metric])
        given_at = say("Percentile of {0}", METRICS[metric])
        late.append(1 - settled(evidence, load, f"{metric}.at", given_at, load.percentile[metric]) / 100)
    return step(say("{0}, estimated", label), 1 - added(late), "share", source, at_best="estimated")


def _share_in_time(run: Run, limits_ms: dict[Metric, float]) -> float | None:
    requests = run.requests
    if requests is None or any(getattr(requests, metric) is None for metric in limits_ms):
        return None
    tokens = np.array(requests.output_tokens)
    in_time = np.all(
        [np.array(getattr(requests, metric)) <= limit for metric, limit in limits_ms.items()], axis=0
    )
    return float(tokens[in_time].sum() / tokens.sum()) if tokens.sum() else None
