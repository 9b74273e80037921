"""What a budget answers."""

import datetime

from procurement.budget.assumptions import Assumed
from procurement.budget.indicative import Way
from tco.records import Record
from tco.words import Said


class WayBudget(Record):
    way: Way
    reason: Said | None = None
    """Why it has no figures."""
    system: Said | None = None
    units: int | None = None
    yearly_low: float | None = None
    yearly: float | None = None
    """All the cash of the horizon, less resale, over its years."""
    yearly_high: float | None = None
    upfront: float | None = None
    cost_per_result: float | None = None
    present_cost_by_category: dict[str, float] = {}
    prices: tuple[Assumed, ...] = ()
    sources: tuple[Said, ...] = ()
    curve: tuple[float | None, ...] = ()
    """The cost per result of its best system at each of the estimate's `volumes`."""


class Stretch(Record):
    """The volumes over which one way is the cheapest."""

    way: Way
    start: float
    end: float


class Estimate(Record):
    currency: str
    as_of: datetime.date
    months: int
    tokens: float
    """Of replies in a month, or in one training run."""
    result_name: Said
    ways: tuple[WayBudget, ...]
    best: Way | None
    volumes: tuple[float, ...]
    """In the question's unit."""
    stretches: tuple[Stretch, ...]
    flags: dict[str, Said]
    assumptions: tuple[Assumed, ...]

    def of(self, way: Way) -> WayBudget:
        return next(each for each in self.ways if each.way == way)
