"""The chart type.

Bars run along the axis that has no categories. A waterfall, timeline or tornado is `Bars` with `starts`.
On an axis of categories, a line's or mark's coordinate is the category's position, from 0.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import ClassVar

from reports.charts import palette
from tco import numbers
from tco.words import say

Point = tuple[float, float]


@dataclass(frozen=True)
class Axis:
    label: str = ""
    """With its unit: `Present cost (USD)`."""
    categories: Sequence[str] = ()
    log: bool = False
    """Values of 0 or less can't be drawn on a log axis. They stay in the chart's table."""
    zero: bool = True
    """Whether a linear axis reaches 0. Turn it off for dates, or for a tornado around a base value."""
    ticks: Mapping[float, str] = field(default_factory=dict)
    """Labelled positions, such as dates, in place of round numbers."""
    format: Callable[[float], str] = numbers.number
    """Writes a value in hover text and in the chart's table."""

    def text(self, value: float) -> str:
        return self.categories[round(value)] if self.categories else self.format(value)

    def holds(self, value: float) -> bool:
        return value > 0 or not self.log


@dataclass(frozen=True)
class Bars:
    name: str
    values: Sequence[float | None]
    """One length for each category. None draws nothing."""
    starts: Sequence[float] = ()
    """Where each bar begins, for floating bars."""
    colour: str | Sequence[str] = ""
    """One for the series, or one for each bar."""


@dataclass(frozen=True)
class Line:
    name: str
    points: Sequence[Point]
    colour: str = ""
    markers: bool = True


@dataclass(frozen=True)
class Reference:
    """An upright line: a limit, a deadline, a base value."""

    value: float
    """On the x axis."""
    label: str


@dataclass(frozen=True)
class Mark:
    """A ringed point. Marks with one `name` share an entry in the legend."""

    name: str
    point: Point
    colour: str = palette.INK
    detail: str = ""


@dataclass(frozen=True)
class Segment:
    """One rectangle. `middle` and `thickness` are in categories."""

    category: int
    middle: float
    thickness: float
    start: float
    length: float
    colour: str

    @property
    def end(self) -> float:
        return self.start + self.length


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    bars: Sequence[Bars] = ()
    lines: Sequence[Line] = ()
    references: Sequence[Reference] = ()
    marks: Sequence[Mark] = ()
    stacked: bool = True
    """Whether series share one bar for each category, or stand side by side."""
    end_labels: Sequence[str] = ()
    """Text past the end of each category's bars, such as its total."""
    note: str = ""
    kind: ClassVar[str] = "chart"

    def __post_init__(self) -> None:
        count = len(self.category_axis.categories)
        for series in self.bars:
            if len(series.values) != count or len(series.starts) not in (0, count):
                raise ValueError(f"{series.name} needs one value for each of {count} categories.")

    @property
    def horizontal(self) -> bool:
        return bool(self.y.categories)

    @property
    def category_axis(self) -> Axis:
        return self.y if self.horizontal else self.x

    @property
    def value_axis(self) -> Axis:
        return self.x if self.horizontal else self.y

    @property
    def longest_end_label(self) -> int:
        return max((len(str(label)) for label in self.end_labels), default=0)

    def along(self, category: float, value: float) -> Point:
        return (value, category) if self.horizontal else (category, value)

    def holds(self, point: Point) -> bool:
        return self.x.holds(point[0]) and self.y.holds(point[1])

    def line_colour(self, position: int) -> str:
        return self.lines[position].colour or palette.offer_colour(position)

    def segments(self) -> list[list[Segment]]:
        """The rectangles of each bar series. Negative values stack away from positive ones."""
        lanes = 1 if self.stacked else max(len(self.bars), 1)
        thickness = 0.68 / lanes
        reached: dict[tuple[int, int, bool], float] = {}
        drawn: list[list[Segment]] = []
        for position, series in enumerate(self.bars):
            lane = position % lanes
            colour = series.colour or palette.part_colour(position)
            drawn.append([])
            for category, value in enumerate(series.values):
                if value is None:
                    continue
                stack = (category, lane, value < 0)
                start = series.starts[category] if series.starts else reached.get(stack, 0.0)
                reached[stack] = start + value
                middle = category + (lane - (lanes - 1) / 2) * thickness
                own = colour if isinstance(colour, str) else colour[category]
                drawn[-1].append(Segment(category, middle, thickness, start, value, own))
        return drawn

    def segment_text(self, series: Bars, bar: Segment) -> str:
        text = self.value_axis.text
        return say("{0} to {1}", text(bar.start), text(bar.end)) if series.starts else text(bar.length)

    def ends(self) -> list[tuple[Point, str]]:
        """Where each end label goes."""
        edges: dict[int, float] = {}
        for bar in chain(*self.segments()):
            edges[bar.category] = max(bar.start, bar.end, edges.get(bar.category, bar.end))
        return [
            (self.along(category, edges[category]), label)
            for category, label in enumerate(self.end_labels)
            if category in edges and self.value_axis.holds(edges[category])
        ]

    def points(self) -> list[Point]:
        """Everything that the axes must reach, apart from reference lines."""
        return [
            *(
                self.along(bar.category, edge)
                for bar in chain(*self.segments())
                for edge in (bar.start, bar.end)
            ),
            *(point for line in self.lines for point in line.points),
            *(mark.point for mark in self.marks),
        ]
