"""What scoring stores. An option is named by its position among its workload's options."""

from typing import Literal

from tco.records import Record
from tco.words import Said


class Earned(Record):
    """One option's points on one criterion, out of 100: at least `low`, at most `high`."""

    low: float = 0
    high: float = 100
    basis: Literal["measured", "agreed", "not_needed", "unanswered"] = "unanswered"
    value: float | None = None
    """What was measured, in the anchors' unit."""
    node: int | None = None
    """Where the option's trace holds it."""

    @property
    def open(self) -> bool:
        return self.low < self.high


class Score(Record):
    offer: str
    site: str | None
    points: dict[str, Earned]
    """By criterion."""
    low: float | None = None
    high: float | None = None
    """The total, with no points and with full points for what is open. None when ruled out."""
    place: int | None = None
    """By `low`. Equal totals share a place."""
    ruled_out: Said = ""


class Removal(Record):
    """The scoring done again without one losing bidder."""

    without: str
    winners: tuple[int, ...]
    changes_winner: bool
    changes_order: bool


class WeightRange(Record):
    """The weights between which the winner stays, the others keeping their proportions."""

    criterion: str
    low: float = 0
    high: float = 100
    winner_below: int | None = None
    winner_above: int | None = None


class Flag(Record):
    kind: Literal["reversal", "abnormally_low", "double_counting", "past_anchor", "not_checked"]
    message: Said


class LotScores(Record):
    headline: Said
    scored: bool = True
    """False while the workload has no cost anchors."""
    weights: dict[str, float] = {}
    scores: tuple[Score, ...] = ()
    winners: tuple[int, ...] = ()
    """More than one is a tie, and the cheapest comes first."""
    settled: bool = False
    """No open answer could change the winner."""
    removals: tuple[Removal, ...] = ()
    weight_ranges: tuple[WeightRange, ...] = ()
    flags: tuple[Flag, ...] = ()


class Scores(Record):
    lots: dict[str, LotScores]
