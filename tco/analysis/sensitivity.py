"""One input at a time: what moves a figure most, and what could change the winner."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from tco.analysis.program import costs_at, finite
from tco.analysis.ranges import Uncertain, uncertain_nodes
from tco.case.analysis import Widths
from tco.findings.analysis import Question, Swing
from tco.operations import Value
from tco.results import Option

_SLICES = 40
_QUANTILES = np.concatenate(([0], (np.arange(_SLICES) + 0.5) / _SLICES, [1]))
"""The two ends, and between them the middles of equally likely slices."""
MOST_SWINGS = 10
MOST_QUESTIONS = 8
# A quote of 500 lines would otherwise need 500 columns of 500 × 42 values at once.
_INPUTS_AT_ONCE = 32


@dataclass(frozen=True)
class Curve:
    node: int
    costs: Value
    """At each of `_QUANTILES`."""


Curves = dict[Uncertain, Curve]


def curves(option: Option, widths: Widths) -> Curves:
    nodes = list(uncertain_nodes(option, widths).items())
    found: dict[Uncertain, Curve] = {}
    for start in range(0, len(nodes), _INPUTS_AT_ONCE):
        batch, values = nodes[start : start + _INPUTS_AT_ONCE], {}
        for turn, (index, uncertain) in enumerate(batch):
            grid = np.full((len(batch), len(_QUANTILES)), uncertain.value)
            grid[turn] = uncertain.at(_QUANTILES)
            values[index] = grid.ravel()
        costs = costs_at(option, values, hold=True).reshape(len(batch), -1)
        found |= {uncertain: Curve(index, row) for (index, uncertain), row in zip(batch, costs, strict=True)}
    return found


def swings(option: Option, own: Curves) -> tuple[Swing, ...]:
    base = option.cost_per_result
    reach = {uncertain: float(np.ptp([base, *curve.costs[[0, -1]]])) for uncertain, curve in own.items()}
    widest = sorted((each for each in own if reach[each] > abs(base) * 1e-9), key=lambda each: -reach[each])
    return tuple(
        Swing(
            label=option.trace.nodes[own[each].node].label,
            unit=option.trace.nodes[own[each].node].unit,
            node=own[each].node,
            low=each.low,
            high=each.high,
            cost_at_low=finite(own[each].costs[0]),
            cost_at_high=finite(own[each].costs[-1]),
        )
        for each in widest[:MOST_SWINGS]
    )


def questions(field: Mapping[int, Option], found: Mapping[int, Curves]) -> tuple[Question, ...]:
    """`field` holds the ranked options by position, the leader first."""
    return tuple(sorted(_questions(field, found), key=lambda question: -question.chance)[:MOST_QUESTIONS])


def _questions(field: Mapping[int, Option], found: Mapping[int, Curves]) -> Iterator[Question]:
    positions = list(field)
    base = np.array([[option.cost_per_result] for option in field.values()])
    users: dict[Uncertain, list[int]] = {}
    for row, position in enumerate(positions):
        for uncertain in found[position]:
            users.setdefault(uncertain, []).append(row)
    for uncertain, rows in users.items():
        costs = np.repeat(base, len(_QUANTILES), axis=1)
        costs[rows] = [found[positions[row]][uncertain].costs for row in rows]
        winners, values = costs.argmin(axis=0), uncertain.at(_QUANTILES)
        lost = np.flatnonzero(winners[1:-1]) + 1
        if lost.size:
            nearest = lost[np.argmin(np.abs(values[lost] - uncertain.value))]
            user = positions[rows[0]]
            node = field[user].trace.nodes[found[user][uncertain].node]
            yield Question(
                label=node.label,
                unit=node.unit,
                owner=field[user].offer if node.belongs_to in ("offer", "evidence") else "",
                grade=node.grade,
                value=uncertain.value,
                turning_point=float(values[nearest]),
                winner=positions[winners[nearest]],
                chance=lost.size / _SLICES,
            )
