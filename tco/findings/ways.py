"""The ways to serve every workload, of which the first is the recommendation."""

from tco.findings.analysis import BreakEven, Commitment, Outcome, Spread
from tco.findings.split import Mix
from tco.records import Record


class Way(Mix):
    """Each workload goes whole to one offer."""

    score: float | None = None
    """Out of 100, where criteria decide."""
    spread: Spread | None = None
    """Of its present cost."""

    @property
    def on_fleet(self) -> tuple[str, ...]:
        return tuple(lot.workload for lot in self.lots if lot.shared)


class Ways(Record):
    found: tuple[Way, ...] = ()
    """Best first. Empty if a workload has no offer that can win, or the offers don't fit together."""
    scenarios: tuple[Outcome, ...] = ()
    """Their costs are present costs."""
    break_evens: tuple[BreakEven, ...] = ()
    commitments: tuple[Commitment, ...] = ()
    """Both are among the fleets, by their positions."""
