"""The range and ticks of an axis."""

import math
from dataclasses import dataclass

from reports.charts.chart import Axis, Chart
from tco import numbers


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: dict[float, str]
    """In the reader's language, since they are measured."""
    log: bool = False

    def share(self, value: float) -> float:
        """0 at the low end and 1 at the high end."""
        if self.log:
            return math.log(max(value, self.low) / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def scales(chart: Chart) -> tuple[Scale, Scale]:
    points = chart.points()
    xs = [x for x, _ in points] + [line.value for line in chart.references]
    ys = [y for _, y in points]
    x, y = _scale(chart.x, xs), _scale(chart.y, ys)
    # The first category is read first, so it goes on top.
    return x, Scale(y.high, y.low, y.ticks) if chart.horizontal else y


def _scale(axis: Axis, values: list[float]) -> Scale:
    if axis.categories:
        return Scale(-0.5, len(axis.categories) - 0.5, dict(enumerate(map(str, axis.categories))))
    values = [value for value in (*values, *axis.ticks) if axis.holds(value)] or [1.0]
    values += [0.0] if axis.zero and not axis.log else []
    low, high, ticks = (_logarithmic if axis.log else _linear)(min(values), max(values))
    return Scale(low, high, {at: str(label) for at, label in (axis.ticks or ticks).items()}, axis.log)


def _linear(low: float, high: float) -> tuple[float, float, dict[float, str]]:
    span = high - low
    if span <= abs(high) * 1e-9:
        span = abs(high) or 1.0
    power = 10.0 ** math.floor(math.log10(span / 6))
    step = next(size * power for size in (1, 2, 2.5, 5, 10, 20) if span / (size * power) <= 6)
    low, high = low - span * 0.04 if low else 0.0, high + span * 0.04
    ticks = [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
    labels = [numbers.short(tick) for tick in ticks]
    if len(set(labels)) < len(labels):
        labels = [numbers.number(tick, 12) for tick in ticks]
    return low, high, dict(zip(ticks, labels, strict=True))


def _logarithmic(low: float, high: float) -> tuple[float, float, dict[float, str]]:
    low, high = low / 1.25, high * 1.25
    decades = math.log10(high / low)
    sizes = (1,) if decades > 3.5 else (1, 2, 5) if decades > 1 else (1, 1.5, 2, 3, 5, 7)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1, math.ceil(decades / 8))
    ticks = (size * 10.0**power for power in powers for size in sizes)
    return low, high, {tick: numbers.short(tick) for tick in ticks if low <= tick <= high}
