"""A split award as plain numbers. Each cost is a pair: present cost, and capex."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Pair = tuple[float, float]
FREE: Pair = (0, 0)


@dataclass(frozen=True)
class Band:
    """A range of order sizes, and of shares of demand, over which one option's cost is a straight line."""

    option: int
    """Bands of one option exclude each other."""
    offer: str
    vendor: str
    workload: str
    least_units: int
    most_units: int
    fixed: Pair
    per_unit: Pair
    at_whole_demand: Pair = FREE
    """The cost that follows the share of demand served."""
    at_no_demand: Pair = FREE
    """Where that line starts."""
    share_per_block: float | None = None
    """The demand that one block of working units carries at the peak. None if units set no limit."""
    block_units: int = 1
    spare_units: int = 0
    least_share: float = 0
    most_share: float = 1
    whole: bool = False
    """Serves all of its workload or none."""
    uses: Mapping[str, float] = field(default_factory=dict)
    """What one unit takes of each limit, by the limit's name."""
    unused_minimum: float = 0
    """Of a whole band's cost, the part of its offer's minimum spend that other workloads could use."""
    towards_minimum: float = 0

    def carries(self, units: int) -> float:
        if self.share_per_block is None:
            return 1
        return min(1, (units - self.spare_units) // self.block_units * self.share_per_block)

    def may_serve(self, units: int) -> float:
        return min(self.carries(units), self.most_share)


@dataclass(frozen=True)
class Problem:
    bands: Sequence[Band]
    workloads: Sequence[str]
    limits: Mapping[str, float] = field(default_factory=dict)
    order_costs: Mapping[str, Pair] = field(default_factory=dict)
    """By offer, paid once however many lots it wins."""
    least_units: Mapping[str, int] = field(default_factory=dict)
    """By offer, over all its lots."""
    vendor_costs: Mapping[str, float] = field(default_factory=dict)
    max_present_cost: float | None = None
    max_capital: float | None = None
    max_vendor_share: float | None = None
    least_vendors: int = 0
    most_vendors: int | None = None


@dataclass(frozen=True)
class Pick:
    band: Band
    units: int
    share: float


@dataclass(frozen=True)
class Solution:
    picks: tuple[Pick, ...]
    cost: float
    gap: float
    """How far below this cost the best could still lie, as a share of it."""
