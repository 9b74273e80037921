"""An offer's network between accelerators."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.measurements import CollectiveTest
from tco.case.sourced import NonNegative, Positive, PositiveShare, Sourced
from tco.records import Share, Text, hidden, optional, refuse, rule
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
    technology: Text | None = optional("Network", help="Such as InfiniBand NDR or RoCE.")
    link_gbit_s: Annotated[float, Field(ge=0.1, le=100_000)] | None = optional(
        "Link rate between servers", "Gb/s", "For one accelerator, each way. In gigabits, such as 400."
    )
    all_reduce_share: PositiveShare | None = optional("Promised all-reduce", "share", _CLAIM)
    all_to_all_share: PositiveShare | None = optional("Promised all-to-all", "share", _CLAIM)
    latency_p50_us: Positive | None = optional("Median latency under load", "µs")
    latency_p99_us: Positive | None = optional("99th percentile of latency under load", "µs")
    overlap: Share | None = optional(
        "Overlap", "share", "Communication time that is hidden behind computing."
    )
    oversubscription: Annotated[float, Field(ge=1, le=1000)] | None = optional(
        "Oversubscription", help="Write 3 for 3:1. At 1, every server can send at full rate at once."
    )
    scheduling: Literal["automatic", "manual", "none"] | None = optional(
        "Topology-aware scheduling", help="How a job is placed on servers that are close together."
    )
    incast_recovery_ms: NonNegative | None = optional(
        "Recovery from congestion", "ms", "Back to full speed after many servers send to one (incast)."
    )
    link_recovery_s: NonNegative | None = optional("Recovery from a failed link", "seconds")
    switch_recovery_s: NonNegative | None = optional("Recovery from a failed switch", "seconds")
    degraded_speed: Share | None = optional(
        "Speed with one degraded node", "share", "Of the healthy cluster's speed."
    )
    checkpoint_minutes: Positive | None = optional(
        "Checkpoint time", "minutes", "Used for the score where the training evidence gives none."
    )
    telemetry: Literal["integrated", "vendor_tool", "none"] | None = optional(
        "Network telemetry", help="Integrated means that link counters reach your own monitoring."
    )
    measured: tuple[Topic, ...] = optional(
        "Answers that you measured", help="The others count as the vendor's claims.", default=()
    )
    tests: tuple[CollectiveTest, ...] = hidden("Collective tests", default=())

    @rule
    def _latencies_ordered(self) -> None:
        if self.latency_p50_us and self.latency_p99_us and self.latency_p99_us < self.latency_p50_us:
            raise refuse(say("Cannot be below the median."), "latency_p99_us")
