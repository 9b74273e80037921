"""The load sweeps that an inference option was sized from, as a result holds them."""

from typing import Literal

from tco.records import Record
from tco.runs import Metric
from tco.words import Said


class Point(Record):
    """One load step of a sweep. Repeats of a load give their median."""

    offered_load: float | None
    """Concurrency or requests a second, as the sweep's `load_kind` says."""
    output_tokens_per_s: float | None
    latency_ms: dict[Metric, float]
    """The limited latencies, at the service level's percentile or the one that stood in for it."""
    passes: bool
    unusable: Said | None = None
    place: Said = ""


class Sweep(Record):
    label: Said
    accelerator_count: int | None
    load_kind: Literal["concurrency", "rate", "unstated"]
    points: tuple[Point, ...]
    rate_tokens_per_s: float | None = None
    """R, of one replica. None when no run passes."""
    latency_at_rate_ms: dict[Metric, float] = {}
    interpolated: bool = False
    binding: Metric | None = None
    present_cost: float | None = None
    chosen: bool = False


class Serving(Record):
    """The sweeps that an inference option was sized from."""

    percentile: float
    limits_ms: dict[Metric, float]
    sweeps: tuple[Sweep, ...]
