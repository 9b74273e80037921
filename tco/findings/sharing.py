"""What a fleet that serves several workloads stores of each."""

from tco.figures import FigureName
from tco.records import Record
from tco.trace import Figure
from tco.words import Said


class Part(Record):
    workload: str
    present_cost: Figure
    """Its share of the bill."""
    cost_per_result: Figure
    adds: float | None
    """The fleet's present cost less that of the fleet without it. None if there is no such fleet."""
    units: int
    """At its peak, or that a job runs on."""
    hours_a_day: float | None = None
    """That a job can run in the busiest month."""
    run: dict[FigureName, Figure] = {}
    """A training job's `RUN_FIGURES`. Its `availability` is its share of the day in the busiest month."""
    chance_late: float | None = None


class Span(Record):
    """A part of the day in the busiest month."""

    hours: float
    units: dict[str, float]
    """By workload. A job's are its mean over the month."""


class Sharing(Record):
    workloads: tuple[str, ...]
    parts: tuple[Part, ...] = ()
    """Empty if there is no such fleet."""
    day: tuple[Span, ...] = ()
    by_clock: bool = False
    """Whether the day runs from midnight. Otherwise its busiest hours are first."""
    assumed: tuple[Said, ...] = ()
