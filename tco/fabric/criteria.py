"""What the fabric is scored on. Weights and anchors are Quotient's own judgement, and reports print them."""

import math
from dataclasses import dataclass

from tco.numbers import number, percent
from tco.words import say


@dataclass(frozen=True)
class Criterion:
    id: str
    label: str
    weight: int
    field: str
    """Of `Fabric`."""
    worst: float = 0
    best: float = 1
    """The values that earn 0 and 100 points."""
    unit: str = "share"
    by_ratio: bool = False
    """For times, where each doubling costs the same."""
    choices: tuple[tuple[str, str, int], ...] = ()
    """For an answer in words: its value, text and points."""
    training_only: bool = False

    def points(self, value: float) -> float:
        low, high = sorted((self.worst, self.best))
        held = min(max(value, low), high)
        if self.by_ratio:
            return 100 * abs(math.log(held / self.worst) / math.log(self.best / self.worst))
        return 100 * abs((held - self.worst) / (self.best - self.worst))

    def text(self, value: float) -> str:
        if self.unit == "share":
            return percent(value)
        return number(value) + ":1" if self.unit == ":1" else say("{0} {1}", number(value), self.unit)

    @property
    def anchors(self) -> tuple[str, str]:
        if self.choices:
            return self.choices[-1][1], self.choices[0][1]
        return self.text(self.worst), self.text(self.best)


_SCHEDULING = (("automatic", say("Automatic"), 100), ("manual", say("By hand"), 50), ("none", say("None"), 0))
_TELEMETRY = (
    ("integrated", say("In your monitoring"), 100),
    ("vendor_tool", say("In the vendor's tool"), 50),
    ("none", say("None"), 0),
)
CRITERIA = (
    Criterion("all_reduce", say("All-reduce, share of link rate"), 20, "all_reduce_share", 0.3, 0.9),
    Criterion("all_to_all", say("All-to-all, share of link rate"), 15, "all_to_all_share", 0.2, 0.8),
    Criterion(
        "latency", say("Latency under load, 99th percentile"), 10, "latency_p99_us", 1000, 10, "µs", True
    ),
    Criterion("overlap", say("Communication hidden by computing"), 5, "overlap", 0, 0.9, training_only=True),
    Criterion("oversubscription", say("Oversubscription"), 10, "oversubscription", 4, 1, ":1", True),
    Criterion("scheduling", say("Topology-aware scheduling"), 5, "scheduling", choices=_SCHEDULING),
    Criterion(
        "congestion", say("Recovery from congestion and incast"), 5, "incast_recovery_ms", 1000, 1, "ms", True
    ),
    Criterion("link_failure", say("Recovery from a failed link"), 5, "link_recovery_s", 600, 1, "s", True),
    Criterion(
        "switch_failure", say("Recovery from a failed switch"), 5, "switch_recovery_s", 1800, 10, "s", True
    ),
    Criterion("degraded_node", say("Speed with one degraded node"), 10, "degraded_speed", 0.5, 0.95),
    Criterion(
        "checkpoint", say("Checkpoint time"), 5, "checkpoint_minutes", 30, 1, "min", True, training_only=True
    ),
    Criterion("telemetry", say("Telemetry integration"), 5, "telemetry", choices=_TELEMETRY),
)
CLAIM_CREDIT = 0.5
"""The part of its points that an answer earns until it is measured."""
