"""An option's cost against its share of demand. Whole units, warm units and minimum hours make it step."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tco.operations import Value

_SAMPLES = 129
_ZOOMS = 5
_NEARBY_SHARE = 1e-5
_CLOSE_BY = 1 / 6
_STRAIGHT = 1e-8
"""Of the cost: a point this near a line is on it."""


@dataclass(frozen=True)
class Curve:
    costs: Callable[[Value], Value]
    """For each share, a pair: present cost and capex."""

    def line_under(self, low: float, high: float) -> tuple[Value, Value]:
        """Its cost at no demand, and its slope. It is exact where the curve is straight."""
        shares = np.linspace(low, high, _SAMPLES)
        costs = self.costs(shares)
        slope = (costs[-1] - costs[0]) / (high - low) if high > low else np.zeros(2)
        start = costs[0] - slope * low
        above = costs[:, 0] - start[0] - slope[0] * shares
        if np.abs(above).max() > _STRAIGHT * np.abs(costs[:, 0]).max():
            # A step may run on until just before the next sample.
            start[0] += above.min() - abs(slope[0]) * (shares[1] - low)
        return start, slope

    def pieces(self, low: float, high: float, share: float) -> list[tuple[float, float]]:
        """The straight stretch that holds `share`, and what is left of the range on either side."""
        before, at, after = self.costs(share + _NEARBY_SHARE * np.array([-1, 0, 1]))[:, 0]
        slope = min(at - before, after - at, key=abs) / _NEARBY_SHARE

        def edge(end: float) -> tuple[float, float | None]:
            """The last share on the line towards `end`, and the first that is off it."""
            on, off = share, None
            for _ in range(_ZOOMS):
                shares = np.linspace(on, end if off is None else off, _SAMPLES)
                errors = np.abs(self.costs(shares)[:, 0] - at - slope * (shares - share))
                leaves = np.flatnonzero(errors[1:] > _STRAIGHT * abs(at))
                if not leaves.size:
                    return float(shares[-1]), off
                on, off = float(shares[leaves[0]]), float(shares[leaves[0] + 1])
            return on, off

        (first, under), (last, over) = edge(low), edge(high)
        found = [(first, last)]
        # The next award is likely to lie close by, where a short line is nearer the curve than a long one.
        if under is not None:
            near = under - (under - low) * _CLOSE_BY
            found += [(low, near), (near, under)]
        if over is not None:
            near = over + (high - over) * _CLOSE_BY
            found += [(over, near), (near, high)]
        return found
