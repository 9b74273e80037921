"""The yearly price change at which a commitment costs as much as paying as you go."""

from collections.abc import Mapping

import numpy as np

from tco.analysis.changes import inputs_of
from tco.analysis.program import Formula, Program, served
from tco.case import Case, Offer
from tco.case.finance import STEEPEST_FALL, STEEPEST_RISE
from tco.findings.analysis import BreakEven
from tco.money.market import PRICE_CHANGE_KEY
from tco.operations import Value
from tco.results import Option

_COARSE = np.linspace(STEEPEST_FALL, STEEPEST_RISE, 39)
_FINE_STEPS = 32


def binds(offer: Offer) -> bool:
    """Whether it commits the buyer to pay for compute that may go unused."""
    if offer.endpoint and (offer.endpoint.provisioned or offer.endpoint.minimum_spend):
        return True
    return not offer.pays_as_it_goes or any(line.terms and line.terms.committed_hours for line in offer.lines)


def break_evens(case: Case, field: Mapping[int, Option]) -> tuple[BreakEven, ...]:
    """`field` holds the ranked options by position. Each commitment meets the cheapest free one."""
    positions = list(field)
    bound = [row for row, at in enumerate(positions) if binds(case.offer(field[at].offer))]
    free = [row for row in range(len(positions)) if row not in bound]
    if not (bound and free):
        return ()
    program = Program(map(_formula, field.values()), hold=True)

    def costs_at(changes: Value) -> Value:
        return served(program.run(len(changes), lambda _, block: changes[block]))

    def savings(costs: Value, row: int) -> Value:
        return costs[free].min(axis=0) - costs[row]  # type: ignore[no-any-return]

    today = case.rfp.price_change
    changes = np.union1d(_COARSE, [today])
    costs, now = costs_at(changes), int(np.searchsorted(changes, today))
    turns = {row: _nearest_turn(savings(costs, row), now) for row in bound}
    zooms = [
        np.linspace(changes[at], changes[at + 1], _FINE_STEPS) for at in turns.values() if at is not None
    ]
    fine = np.unique(np.concatenate([changes, *zooms]))
    closer, found = costs_at(fine), []
    for row in bound:
        saved, now = savings(closer, row), int(np.searchsorted(fine, today))
        turn = _nearest_turn(saved, now)
        rival = free[int(closer[free, now if turn is None else turn].argmin())]
        change = None if turn is None else _crossing(fine[turn : turn + 2], saved[turn : turn + 2])
        pays = bool(saved[now] >= 0)
        found.append(BreakEven(option=positions[row], rival=positions[rival], pays=pays, price_change=change))
    return tuple(found)


def _formula(option: Option) -> Formula:
    moving = (at for at, (node, _) in inputs_of(option).items() if node.key == PRICE_CHANGE_KEY)
    return Formula.of(option, dict.fromkeys(moving, PRICE_CHANGE_KEY))


def _nearest_turn(saved: Value, now: int) -> int | None:
    """The step in which the answer turns: below today's change if it pays now, and else above."""
    pays = saved >= 0
    turns = np.flatnonzero(np.diff(pays))
    ahead = turns[turns < now][::-1] if pays[now] else turns[turns >= now]
    return int(ahead[0]) if ahead.size else None


def _crossing(changes: Value, saved: Value) -> float:
    return float(changes[0] + (changes[1] - changes[0]) * saved[0] / (saved[0] - saved[1]))
