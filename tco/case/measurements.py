"""What traces, training logs, fabric tests and soak tests are kept as."""

from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from tco.case.sourced import AtLeastOne, Count, NonNegative, Positive, Sourced
from tco.numbers import number
from tco.records import About, Entered, Share, Text, hidden, optional, refuse, rule
from tco.words import say

Collective = Literal[
    "all_reduce",
    "all_gather",
    "reduce_scatter",
    "all_to_all",
    "send_recv",
    "broadcast",
    "reduce",
    "gather",
    "scatter",
    "hypercube",
]
Many = Annotated[int, Field(ge=1, le=10**15)]


class Lengths(Entered):
    """Percentiles are by nearest rank."""

    mean: Annotated[NonNegative, About("Mean", "tokens")]
    p50: Annotated[NonNegative, About("Median", "tokens")]
    p90: NonNegative | None = optional("90th percentile", "tokens")
    p99: Annotated[NonNegative, About("99th percentile", "tokens")]
    longest: NonNegative | None = optional("Longest", "tokens")

    @rule
    def _ordered(self) -> None:
        stated = [name for name in ("p50", "p90", "p99", "longest") if getattr(self, name) is not None]
        for lower, name in pairwise(stated):
            if getattr(self, name) < (least := getattr(self, lower)):
                raise refuse(say("Cannot be below a lower percentile, which is {0}.", number(least, 6)), name)


class LengthBin(Entered):
    """Requests of about the same length, input and output together."""

    requests: Annotated[Many, About("Requests")]
    input_tokens: Annotated[NonNegative, About("Mean input", "tokens")]
    output_tokens: Annotated[NonNegative, About("Mean output", "tokens")]


class Traffic(Sourced):
    requests: Many | None = optional("Requests")
    input_tokens: Annotated[Lengths, About("Input length")]
    output_tokens: Annotated[Lengths, About("Output length")]
    context_tokens: Lengths | None = optional("Input and output together")
    cached_share: Share | None = hidden("Input served from the cache", "share")
    cache_write_share: Share | None = hidden("Input written to the cache", "share")
    reasoning_share: Share | None = hidden("Output that is reasoning", "share")
    bins: tuple[LengthBin, ...] = hidden("Length distribution", help="Shortest first.", default=())
    duration_s: Positive | None = optional("Time covered", "seconds")
    mean_requests_per_s: Positive | None = optional("Mean load", "requests/s")
    peak_requests_per_s: Positive | None = optional("Load in the busiest minute", "requests/s")
    peak_to_mean: Positive | None = optional(
        "Peak to mean", help="Output tokens in the busiest minute, over their mean."
    )
    hourly_load: Annotated[tuple[NonNegative, ...], Field(max_length=24)] = hidden(
        "Load in each hour of the day", help="Output tokens, as a percentage of the mean.", default=()
    )


class TimeToQuality(Sourced):
    benchmark: Annotated[Text, About("Benchmark", help="Such as llama2_70b_lora.")]
    minutes: Annotated[
        Positive, About("Time to quality", "minutes", "The time really spent, without MLPerf's scaling.")
    ]
    score_minutes: Positive | None = optional("MLPerf score", "minutes")
    startup_minutes: NonNegative | None = optional(
        "Start-up", "minutes", "Left out of the score, but paid for."
    )
    accelerator: Text | None = optional("Accelerator")
    accelerator_count: AtLeastOne | None = optional("Accelerators", help="In the whole system.")
    runs: AtLeastOne | None = optional("Runs")
    failed_runs: Count | None = optional("Runs that missed the target")
    tokens_per_s: Positive | None = optional("Speed", "tokens/s", "Of the whole system.")
    precision: Text | None = optional("Lowest precision")
    division: Text | None = optional("Division", help="Closed or open.")
    round: Text | None = optional("Round", help="Such as v5.1.")
    system: Text | None = optional("System")
    submitter: Text | None = optional("Submitter")

    @rule
    def _some_succeeded(self) -> None:
        if self.runs and self.failed_runs and self.failed_runs >= self.runs:
            raise refuse(say("A time to quality needs a run that reached the target."), "failed_runs")


class CollectivePoint(Entered):
    """Out of place."""

    size_bytes: Annotated[int, Field(ge=0, le=10**15), About("Message size", "bytes")]
    time_us: Annotated[NonNegative, About("Time", "µs")]
    busbw_gb_s: Annotated[NonNegative, About("Bus bandwidth", "GB/s")]


class CollectiveTest(Sourced):
    collective: Collective | None = optional("Collective", help="Older logs do not name it.")
    ranks: AtLeastOne | None = optional("Ranks")
    hosts: AtLeastOne | None = optional("Hosts")
    accelerator: Text | None = optional("Accelerator")
    failed: bool = optional("Failed", help="It stopped early or gave wrong values.", default=False)
    points: tuple[CollectivePoint, ...] = optional("Results by size", default=())

    @property
    def peak_busbw_gb_s(self) -> float | None:
        return max((point.busbw_gb_s for point in self.points), default=None)


class SoakPoint(Entered):
    hours: Annotated[NonNegative, About("Since the start", "hours")]
    power_w: NonNegative | None = optional("Power", "W")
    memory_gib: NonNegative | None = optional("Memory in use", "GiB")


class Soak(Sourced):
    hours: NonNegative | None = optional("Length", "hours")
    scope: Literal["accelerators", "server"] = optional(
        "Power measured at", help="The accelerators alone, or whole servers.", default="accelerators"
    )
    devices: AtLeastOne | None = optional(
        "Devices measured", help="The accelerators or servers that power covers."
    )
    accelerator: Text | None = optional("Accelerator")
    mean_power_w: NonNegative | None = optional("Mean power", "W", "All devices together.")
    peak_power_w: NonNegative | None = optional("Peak power", "W", "All devices together.")
    peak_memory_gib: NonNegative | None = optional("Peak memory", "GiB", "On the fullest accelerator.")
    memory_gib: Positive | None = optional("Memory reported", "GiB", "Of one accelerator.")
    peak_temperature_c: NonNegative | None = optional("Peak temperature", "°C")
    mean_busy_percent: NonNegative | None = optional("Mean use", "%")
    series: tuple[SoakPoint, ...] = hidden("Power and memory over time", default=())

    @rule
    def _peak_above_mean(self) -> None:
        if self.peak_power_w is not None and (self.mean_power_w or 0) > self.peak_power_w:
            raise refuse(say("Cannot be below the mean power."), "peak_power_w")
