"""Groups runs into load sweeps and judges each load step against the service level."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import Literal

import numpy as np

from tco.case import Slo
from tco.inference.selection import LENGTHS, SAME_LENGTH
from tco.numbers import counted
from tco.runs import Metric, Run
from tco.words import joined, say

LoadKind = Literal["concurrency", "rate", "unstated"]


@dataclass(frozen=True)
class LoadStep:
    load: float | None
    runs: tuple[Run, ...]
    """The usable repeats, or all of them when none is."""
    unusable: str | None
    rate_tokens_per_s: float
    latency_ms: dict[Metric, float]
    """Leaves out a limited latency that some repeat does not give at a high enough percentile."""
    percentile: dict[Metric, float]

    def broken(self, limits_ms: dict[Metric, float]) -> list[Metric]:
        return [metric for metric, limit in limits_ms.items() if self.latency_ms.get(metric, 0) > limit]

    def judged(self, limits_ms: dict[Metric, float]) -> bool:
        return self.unusable is None and limits_ms.keys() <= self.latency_ms.keys()

    def passes(self, limits_ms: dict[Metric, float]) -> bool:
        return self.judged(limits_ms) and not self.broken(limits_ms)

    @property
    def place(self) -> str:
        first = joined((self.runs[0].file, self.runs[0].place))
        return first if len(self.runs) == 1 else say("{0} (median of {1} runs)", first, len(self.runs))


@dataclass(frozen=True)
class LoadSweep:
    load_kind: LoadKind
    steps: tuple[LoadStep, ...]
    """Lightest load first."""

    @property
    def sample(self) -> Run:
        """One run, for what all of them share."""
        return self.steps[0].runs[0]

    @property
    def label(self) -> str:
        run = self.sample
        count = counted(run.accelerator_count, "accelerator") if run.accelerator_count else None
        return joined((run.hardware, run.engine, run.precision, count, run.layout)) or say("runs")


def sweeps_of(runs: list[Run], slo: Slo) -> list[LoadSweep]:
    deployments = defaultdict(list)
    for run in runs:
        deployments[run.hardware, run.engine, run.precision, run.layout, run.accelerator_count].append(run)
    return [
        LoadSweep(kind, _steps(members, kind, slo))
        for deployment in deployments.values()
        for group in _by_lengths(deployment)
        for kind, members in _by_load_kind(group)
    ]


def _by_lengths(runs: list[Run]) -> list[list[Run]]:
    groups: list[list[Run]] = []
    # Sorted, so that the groups do not depend on the order of the files.
    for run in sorted(runs, key=lambda run: [-(getattr(run, name) or 0) for name in LENGTHS]):
        if group := next((group for group in groups if _same_lengths(group[0], run)), None):
            group.append(run)
        else:
            groups.append([run])
    return groups


def _same_lengths(first: Run, second: Run) -> bool:
    # A run that failed reports no lengths, yet it still marks where its sweep broke.
    pairs = [(getattr(first, name), getattr(second, name)) for name in LENGTHS]
    return all(not a or not b or math.isclose(a, b, rel_tol=SAME_LENGTH) for a, b in pairs)


def _by_load_kind(runs: list[Run]) -> Iterator[tuple[LoadKind, list[Run]]]:
    """Fixed concurrency and offered rates are separate sweeps. A run with neither limit tops one of them."""
    paced = [run for run in runs if run.request_rate_per_s is not None]
    capped = [run for run in runs if run.request_rate_per_s is None and run.concurrency is not None]
    unlimited = [run for run in runs if run.request_rate_per_s is None and run.concurrency is None]
    if paced:
        yield "rate", paced + unlimited
    if capped:
        yield "concurrency", capped + ([] if paced else unlimited)
    if not paced and not capped:
        yield "unstated", unlimited


def _steps(runs: list[Run], kind: LoadKind, slo: Slo) -> tuple[LoadStep, ...]:
    repeats = defaultdict(list)
    for run in runs:
        repeats[run.request_rate_per_s or math.inf, run.concurrency or math.inf].append(run)
    return tuple(_step(repeats[load], kind, slo) for load in sorted(repeats))


def _step(repeats: list[Run], kind: LoadKind, slo: Slo) -> LoadStep:
    load = repeats[0].request_rate_per_s if kind == "rate" else repeats[0].concurrency
    usable = tuple(run for run in repeats if run.unusable(slo.max_failed_share) is None)
    if not usable:
        return LoadStep(load, tuple(repeats), repeats[0].unusable(slo.max_failed_share), 0, {}, {})
    latency_ms, percentile = {}, {}
    for metric in slo.limits_ms():
        found = [pair for run in usable if (pair := _latency(run, metric, slo.percentile))]
        if len(found) == len(usable):
            percentile[metric] = min(at for at, _ in found)
            latency_ms[metric] = median(ms for _, ms in found)
    rate = median(run.output_tokens_per_s or 0 for run in usable)
    return LoadStep(load, usable, None, rate, latency_ms, percentile)


def _latency(run: Run, metric: Metric, percentile: float) -> tuple[float, float] | None:
    """The percentile used, and its latency. A higher one may stand in; a lower one would flatter the run."""
    stated: dict[float, float] = getattr(run, metric)
    if percentile not in stated and run.requests and (each := getattr(run.requests, metric)):
        values = np.array(each)
        if metric == "tpot_ms":
            values = values[np.array(run.requests.output_tokens) > 1]
        if values.size:
            return percentile, float(np.percentile(values, percentile))
    nearest = min((at for at in stated if at >= percentile), default=None)
    return None if nearest is None else (nearest, stated[nearest])
