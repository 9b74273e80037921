"""What traces, training logs, fabric tests and soak tests are kept as."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.sourced import AtLeastOne, Count, NonNegative, Positive, Sourced
from tco.numbers import number
from tco.records import About, Entered, Text, refuse, rule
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
    p90: Annotated[NonNegative | None, About("90th percentile", "tokens")] = None
    p99: Annotated[NonNegative, About("99th percentile", "tokens")]
    longest: Annotated[NonNegative | None, About("Longest", "tokens")] = None

    @rule
    def _ordered(self) -> None:
        least = self.p50
        for name in ("p90", "p99", "longest"):
            if (value := getattr(self, name)) is not None:
                if value < least:
                    raise refuse(
                        say("Cannot be below a lower percentile, which is {0}.", number(least, 6)), name
                    )
                least = value


class LengthBin(Entered):
    """Requests of about the same length, input and output together."""

    requests: Annotated[Many, About("Requests")]
    input_tokens: Annotated[NonNegative, About("Mean input", "tokens")]
    output_tokens: Annotated[NonNegative, About("Mean output", "tokens")]


class Traffic(Sourced):
    requests: Annotated[Many | None, About("Requests")] = None
    input_tokens: Annotated[Lengths, About("Input length")]
    output_tokens: Annotated[Lengths, About("Output length")]
    context_tokens: Annotated[Lengths | None, About("Input and output together")] = None
    bins: Annotated[
        tuple[LengthBin, ...], About("Length distribution", help="Shortest first.", hidden=True)
    ] = ()
    duration_s: Annotated[Positive | None, About("Time covered", "seconds")] = None
    mean_requests_per_s: Annotated[Positive | None, About("Mean load", "requests/s")] = None
    peak_requests_per_s: Annotated[Positive | None, About("Load in the busiest minute", "requests/s")] = None
    peak_to_mean: Annotated[
        Positive | None, About("Peak to mean", help="Output tokens in the busiest minute, over their mean.")
    ] = None
    hourly_load: Annotated[
        tuple[NonNegative, ...],
        Field(max_length=24),
        About(
            "Load in each hour of the day", help="Output tokens, as a percentage of the mean.", hidden=True
        ),
    ] = ()


class TimeToQuality(Sourced):
    benchmark: Annotated[Text, About("Benchmark", help="Such as llama2_70b_lora.")]
    minutes: Annotated[
        Positive, About("Time to quality", "minutes", "The time really spent, without MLPerf's scaling.")
    ]
    score_minutes: Annotated[Positive | None, About("MLPerf score", "minutes")] = None
    startup_minutes: Annotated[
        NonNegative | None, About("Start-up", "minutes", "Left out of the score, but paid for.")
    ] = None
    accelerator: Annotated[Text | None, About("Accelerator")] = None
    accelerator_count: Annotated[AtLeastOne | None, About("Accelerators", help="In the whole system.")] = None
    runs: Annotated[AtLeastOne | None, About("Runs")] = None
    failed_runs: Annotated[Count | None, About("Runs that missed the target")] = None
    tokens_per_s: Annotated[Positive | None, About("Speed", "tokens/s", "Of the whole system.")] = None
    precision: Annotated[Text | None, About("Lowest precision")] = None
    division: Annotated[Text | None, About("Division", help="Closed or open.")] = None
    round: Annotated[Text | None, About("Round", help="Such as v5.1.")] = None
    system: Annotated[Text | None, About("System")] = None
    submitter: Annotated[Text | None, About("Submitter")] = None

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
    collective: Annotated[Collective | None, About("Collective", help="Older logs do not name it.")] = None
    ranks: Annotated[AtLeastOne | None, About("Ranks")] = None
    hosts: Annotated[AtLeastOne | None, About("Hosts")] = None
    accelerator: Annotated[Text | None, About("Accelerator")] = None
    failed: Annotated[bool, About("Failed", help="It stopped early or gave wrong values.")] = False
    points: Annotated[tuple[CollectivePoint, ...], About("Results by size")] = ()

    @property
    def peak_busbw_gb_s(self) -> float | None:
        return max((point.busbw_gb_s for point in self.points), default=None)


class SoakPoint(Entered):
    hours: Annotated[NonNegative, About("Since the start", "hours")]
    power_w: Annotated[NonNegative | None, About("Power", "W")] = None
    memory_gib: Annotated[NonNegative | None, About("Memory in use", "GiB")] = None


class Soak(Sourced):
    hours: Annotated[NonNegative | None, About("Length", "hours")] = None
    scope: Annotated[
        Literal["accelerators", "server"],
        About("Power measured at", help="The accelerators alone, or whole servers."),
    ] = "accelerators"
    devices: Annotated[
        AtLeastOne | None, About("Devices measured", help="The accelerators or servers that power covers.")
    ] = None
    accelerator: Annotated[Text | None, About("Accelerator")] = None
    mean_power_w: Annotated[NonNegative | None, About("Mean power", "W", "All devices together.")] = None
    peak_power_w: Annotated[NonNegative | None, About("Peak power", "W", "All devices together.")] = None
    peak_memory_gib: Annotated[
        NonNegative | None, About("Peak memory", "GiB", "On the fullest accelerator.")
    ] = None
    memory_gib: Annotated[Positive | None, About("Memory reported", "GiB", "Of one accelerator.")] = None
    peak_temperature_c: Annotated[NonNegative | None, About("Peak temperature", "°C")] = None
    mean_busy_percent: Annotated[NonNegative | None, About("Mean use", "%")] = None
    series: Annotated[tuple[SoakPoint, ...], About("Power and memory over time", hidden=True)] = ()

    @rule
    def _peak_above_mean(self) -> None:
        if self.peak_power_w is not None and (self.mean_power_w or 0) > self.peak_power_w:
            raise refuse(say("Cannot be below the mean power."), "peak_power_w")
