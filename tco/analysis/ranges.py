"""Which inputs are uncertain, and how far."""

from dataclasses import dataclass

import numpy as np

from tco.case.analysis import Widths
from tco.figures import FigureName
from tco.operations import Value
from tco.results import Option
from tco.trace import Node


@dataclass(frozen=True)
class Uncertain:
    """Triangular: most likely at its value, and never outside its range."""

    key: str
    low: float
    value: float
    high: float

    def at(self, quantiles: Value) -> Value:
        width = self.high - self.low
        below = self.low + np.sqrt(quantiles * (width * (self.value - self.low)))
        above = self.high - np.sqrt((1 - quantiles) * (width * (self.high - self.value)))
        return np.where(quantiles * width < self.value - self.low, below, above)


def uncertain_nodes(
    option: Option, widths: Widths, figure: FigureName = "cost_per_result"
) -> dict[int, Uncertain]:
    """Those that the figure rests on once the order is placed."""
    trace = option.trace
    needed = trace.needed_for(option.figures[figure].node, stop_at=lambda at: trace.nodes[at].held)
    found = ((index, _range(trace.nodes[index], widths)) for index in needed)
    return {index: uncertain for index, uncertain in found if uncertain and uncertain.low < uncertain.high}


def _range(node: Node, widths: Widths) -> Uncertain | None:
    value = node.value
    if node.held or not node.key or not isinstance(value, float):
        return None
    if node.low is not None and node.high is not None:
        return Uncertain(node.key, min(node.low, value), value, max(node.high, value))
    if node.kind != "input" or node.grade is None:
        return None
    # Measured from the nearest bound, so that no draw is a pass rate over 1 or a PUE under it.
    if node.unit == "share" and 0 <= value <= 1:
        room = min(value, 1 - value)
    elif node.unit == "share" and value < 0:
        room = min(-value, 1 + value)
    else:
        room = value - 1 if "at_least_one" in node.roles else abs(value)
    reach = room * getattr(widths, node.grade)
    return Uncertain(node.key, value - reach, value, value + reach)
