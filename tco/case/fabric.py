"""An offer's network between accelerators."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.measurements import CollectiveTest
from tco.case.sourced import NonNegative, Positive, PositiveShare, Sourced
from tco.records import About, Share, Text, refuse, rule
from tco.words import say

Topic = Literal[
    "latency",
    "overlap",
    "oversubscription",
    "scheduling",
    "congestion",
    "link_failure",
    "switch_failure",
    "degraded_node",
    "checkpoint",
    "telemetry",
]
_CLAIM = say("Of the link rate, at 1 GiB. It counts as a claim, and an imported test replaces it.")


class Fabric(Sourced):
    technology: Annotated[Text | None, About("Network", help="Such as InfiniBand NDR or RoCE.")] = None
    link_gbit_s: Annotated[
        Annotated[float, Field(ge=0.1, le=100_000)] | None,
        About(
            "Link rate between servers", "Gb/s", "For one accelerator, each way. In gigabits, such as 400."
        ),
    ] = None
    all_reduce_share: Annotated[PositiveShare | None, About("Promised all-reduce", "share", _CLAIM)] = None
    all_to_all_share: Annotated[PositiveShare | None, About("Promised all-to-all", "share", _CLAIM)] = None
    latency_p50_us: Annotated[Positive | None, About("Median latency under load", "µs")] = None
    latency_p99_us: Annotated[Positive | None, About("99th percentile of latency under load", "µs")] = None
    overlap: Annotated[
        Share | None, About("Overlap", "share", "Communication time that is hidden behind computing.")
    ] = None
    oversubscription: Annotated[
        Annotated[float, Field(ge=1, le=1000)] | None,
        About("Oversubscription", help="Write 3 for 3:1. At 1, every server can send at full rate at once."),
    ] = None
    scheduling: Annotated[
        Literal["automatic", "manual", "none"] | None,
        About("Topology-aware scheduling", help="How a job is placed on servers that are close together."),
    ] = None
    incast_recovery_ms: Annotated[
        NonNegative | None,
        About(
            "Recovery from congestion", "ms", "Back to full speed after many servers send to one (incast)."
        ),
    ] = None
    link_recovery_s: Annotated[NonNegative | None, About("Recovery from a failed link", "seconds")] = None
    switch_recovery_s: Annotated[NonNegative | None, About("Recovery from a failed switch", "seconds")] = None
    degraded_speed: Annotated[
        Share | None, About("Speed with one degraded node", "share", "Of the healthy cluster's speed.")
    ] = None
    checkpoint_minutes: Annotated[
        Positive | None,
        About("Checkpoint time", "minutes", "Used for the score where the training evidence gives none."),
    ] = None
    telemetry: Annotated[
        Literal["integrated", "vendor_tool", "none"] | None,
        About("Network telemetry", help="Integrated means that link counters reach your own monitoring."),
    ] = None
    measured: Annotated[
        tuple[Topic, ...], About("Answers that you measured", help="The others count as the vendor's claims.")
    ] = ()
    tests: Annotated[tuple[CollectiveTest, ...], About("Collective tests", hidden=True)] = ()

    @rule
    def _latencies_ordered(self) -> None:
        if self.latency_p50_us and self.latency_p99_us and self.latency_p99_us < self.latency_p50_us:
            raise refuse(say("Cannot be below the median."), "latency_p99_us")
