"""The price, discount, speed or delivery date at which a losing option would tie the leader."""

import datetime
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from tco.analysis.changes import PRICE, inputs_of, scaling, with_values
from tco.analysis.findings import Target
from tco.analysis.program import costs_at
from tco.option import cost_per_result, sketch
from tco.results import Option
from tco.situation import Situation
from tco.timeline import months_after, timeline
from tco.training import sizing as training

MOST_SPEEDUP = 10
_SPEEDUPS = np.geomspace(1, MOST_SPEEDUP, 2305)
"""Each 0.1% above the last."""
_TIE = 1e-10
_SPEED_FIGURES = {"replica_output_tokens_per_s": 1, "job_hours": -1}
"""With the power of the speedup that each scales by."""


def target(situation: Situation, option: Option, leader_cost: float) -> Target:
    prices = {node.key: value for node, value in inputs_of(option).values() if PRICE.fullmatch(node.key)}
    share = _share_to_tie(situation, option, prices, leader_cost)
    found = Target(
        discount=None if share is None else 1 - share,
        speedup=_speedup(situation, option, leader_cost),
        delivery=_delivery(situation, option, leader_cost),
    )
    if not prices:
        return found
    key = _largest(option, prices)
    node = next(node for node, _ in inputs_of(option).values() if node.key == key)
    share = _share_to_tie(situation, option, {key: prices[key]}, leader_cost)
    line = {"line": node.label, "price_key": key, "price_unit": node.unit, "price_now": prices[key]}
    return found.model_copy(update=line | {"price": None if share is None else share * prices[key]})


def _largest(option: Option, prices: Mapping[str, float]) -> str:
    """The price that carries most of the cost."""
    nodes = {at: node.key for at, (node, _) in inputs_of(option).items() if node.key in prices}
    free_in_turn = 1 - np.eye(len(nodes))
    values = {at: prices[key] * row for (at, key), row in zip(nodes.items(), free_in_turn, strict=True)}
    return list(nodes.values())[int(np.argmin(costs_at(option, values, hold=True)))]


def _share_to_tie(
    situation: Situation, option: Option, prices: Mapping[str, float], cost: float
) -> float | None:
    """Of today's prices. A lower one can make another sweep the cheapest, which is then solved for."""
    share = _root(option, prices, cost)
    for _ in range(3 if option.serving and len(option.serving.sweeps) > 1 else 0):
        case = with_values(situation.case, {key: price * (share or 0) for key, price in prices.items()})
        offer = next(offer for offer in case.offers if offer.id == option.offer)
        repriced = replace(situation, case=case, offer=offer)
        if (cost_per_result(repriced) or 0) >= cost - abs(cost) * _TIE * 10:
            break
        share = _root(sketch(repriced), prices, cost)
    return share


def _root(option: Option, prices: Mapping[str, float], cost: float) -> float | None:
    """Cost is linear in a price but for a few kinks, so false position settles in a step or two."""

    costs = scaling(option, prices, "cost_per_result", hold=True)

    def excess(share: float) -> float:
        return float(costs([share])[0, 0]) - cost

    (low, under), (high, over) = (0.0, excess(0)), (1.0, excess(1))
    if under > 0 or under == over:
        return None
    for _ in range(60):
        share = low + (high - low) * under / (under - over)
        if abs(gap := excess(share)) <= abs(cost) * _TIE:
            break
        if gap < 0:
            low, under = share, gap
        else:
            high, over = share, gap
    return share


def _speedup(situation: Situation, option: Option, cost: float) -> float | None:
    """Units are whole, so cost falls in steps: this is the least speed that ties or beats."""
    for name, power in _SPEED_FIGURES.items():
        if figure := option.figures.get(name):
            costs = costs_at(option, {figure.node: figure.value * _SPEEDUPS**power}, hold=False)
            return next(map(float, _SPEEDUPS[costs <= cost]), None)
    if situation.workload.kind != "training":
        return None

    def enough(at: int) -> bool:
        # A training fleet comes from a search, which no trace can replay.
        found = cost_per_result(situation, partial(training.size, speedup=float(_SPEEDUPS[at])))
        return found is not None and found <= cost

    slow, fast = 0, len(_SPEEDUPS) - 1
    if not enough(fast):
        return None
    while fast - slow > 1:
        middle = (slow + fast) // 2
        slow, fast = (slow, middle) if enough(middle) else (middle, fast)
    return float(_SPEEDUPS[fast])


def _delivery(situation: Situation, option: Option, cost: float) -> datetime.date | None:
    """The last delivery date that would do, for an option whose lateness is priced."""
    late = {at: value for at, (node, value) in inputs_of(option).items() if node.key.endswith(".months_late")}
    if not late:
        return None
    ((node, months),) = late.items()
    enough = np.flatnonzero(costs_at(option, {node: np.arange(months)}, hold=False) <= cost)
    ready, delivery = timeline(situation, int(option.value("units") or 0)).ready, situation.offer.delivery
    if not enough.size or ready is None or delivery is None:
        return None
    return months_after(situation.case.rfp.start, int(enough[-1])) - (ready - delivery)
