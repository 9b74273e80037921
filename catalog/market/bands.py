"""One price with a range, from many providers' listings."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tco.money.market import USUAL_REACH

ENOUGH_PROVIDERS = 3
_IMPLAUSIBLE = 4
"""Times the median, either way. A server's price that was listed for one accelerator is 8 times out."""
_PERCENTILES = (10, 50, 90)
_THIN = 1.3
"""The least reach either way, where too few providers list a thing to show its spread."""


@dataclass(frozen=True)
class Band:
    low: float
    value: float
    high: float
    as_of: datetime.date
    providers: tuple[str, ...] = ()

    def on(self, day: datetime.date, yearly_reach: float = USUAL_REACH) -> "Band":
        """Wider by as much as the market may have moved since."""
        moved = 1 + yearly_reach * max((day - self.as_of).days, 0) / 365
        return replace(self, low=self.low / moved, high=self.high * moved)


def plausible(prices: Sequence[float]) -> list[bool]:
    middle = float(np.median(prices)) if prices else 0
    return [middle / _IMPLAUSIBLE <= price <= middle * _IMPLAUSIBLE for price in prices]


def band_of(listed: Sequence[tuple[str, float, datetime.date]]) -> Band:
    """Takes one price for each provider, so that a provider with many regions counts once."""
    providers, prices, days = zip(*listed, strict=True)
    low, value, high = map(float, np.percentile(prices, _PERCENTILES))
    if len(listed) < ENOUGH_PROVIDERS:
        low, high = min(low, value / _THIN), max(high, value * _THIN)
    return Band(low, value, high, sorted(days)[(len(days) - 1) // 2], tuple(sorted(providers)))
