"""What the analysis stores. An option is named by its position among its workload's options."""

import datetime
from collections.abc import Sequence
from typing import Literal, Self

from tco.names import GateName
from tco.operations import cheaper
from tco.records import Grade, Record
from tco.words import Said

SURE_SHARE = 0.9
"""A lead that holds in fewer draws than this is too close to call."""


class Swing(Record):
    """What one input does to an option's cost per result, from end to end of its range."""

    label: Said
    unit: Said
    node: int
    low: float
    high: float
    cost_at_low: float | None
    cost_at_high: float | None


class Spread(Record):
    """An option's simulated cost per result. A figure is None where draws that serve nothing decide it."""

    p10: float | None
    p50: float | None
    p90: float | None
    chance_cheapest: float
    expected_regret: float | None
    """The mean excess over each draw's cheapest option. None for one that is not ranked."""
    draws_serving_nothing: int
    swings: tuple[Swing, ...] = ()
    chance_late: float | None = None
    """That one training attempt misses its deadline."""


class Question(Record):
    """An input that could change the winner by itself."""

    label: Said
    unit: Said
    owner: str
    grade: Grade | None
    value: float
    turning_point: float
    winner: int
    chance: float


class Target(Record):
    """What would bring a losing option level with the recommended one. None: nothing would.

    Each is rounded towards winning, to the digits that are shown.
    """

    rival: int | None = None
    """The option to tie: for the recommended one itself, the cheapest. So it is in results of method 2."""
    to_total: bool = False
    """Whether it is the recommendation's total that is to be tied."""
    cost_per_result: float | None = None
    """At which it would tie: the rival's own, unless criteria decide."""
    line: Said | None = None
    price_key: str | None = None
    price_unit: Said = ""
    price_now: float | None = None
    price: float | None = None
    discount: float | None = None
    speedup: float | None = None
    delivery: datetime.date | None = None


class Outcome(Record):
    """Each option's cost per result under one set of changes."""

    name: Said
    costs: tuple[float | None, ...]
    ranked: tuple[bool, ...]
    """Whether it can win. In the table of winners, only the cheapest that can are sure to be marked."""
    served: tuple[float, ...] = ()
    """The share of the demand that each serves."""
    failed: tuple[tuple[GateName, ...], ...] = ()
    """The gates that each fails."""
    scored: bool = False
    top_score: int | None = None

    @property
    def field(self) -> dict[int, float]:
        """The costs of those that can win."""
        return {at: cost for at, cost in enumerate(self.costs) if cost is not None and self.ranked[at]}

    @property
    def winner(self) -> int | None:
        """The cheapest, and the first of several that tie."""
        least = min(self.field.values(), default=0)
        return next((at for at, cost in self.field.items() if not cheaper(least, cost)), None)

    @property
    def recommended(self) -> int | None:
        return self.top_score if self.scored else self.winner


class WinnerMap(Record):
    metric: Literal["ttft_ms", "tpot_ms", "e2e_ms"]
    limits_ms: tuple[float, ...]
    demand_factors: tuple[float, ...]
    outcomes: tuple[tuple[Outcome, ...], ...]
    """By limit, then demand."""
    afresh: bool = False
    """Results of method 2 kept the gates of today's demand."""


class BreakEven(Record):
    """A commitment against the cheapest option that pays as it goes."""

    option: int
    rival: int
    pays: bool
    """At the RFP's own price change."""
    price_change: float | None
    """The yearly change under which it costs more. None: no change that is tried turns the answer."""


class CommitmentCurve(Record):
    """The expected present cost of one quoted term, by the size of the reserved base."""

    reserved: int
    on_demand: int
    """The options that the two prices come from."""
    term_months: int
    renewed: bool
    """Otherwise a term that ends early gives way to on demand."""
    units: tuple[int, ...]
    expected_costs: tuple[float, ...]
    cost_per_result: float | None = None
    """In the base case, at the best of these bases."""

    @property
    def lowest(self) -> tuple[int, float]:
        """The base and its cost. Of several that tie, the smallest."""
        least = min(self.expected_costs)
        return next(p for p in zip(self.units, self.expected_costs, strict=True) if not cheaper(least, p[1]))


class Commitment(Record):
    """How much to reserve of one system that a vendor also sells on demand."""

    curves: tuple[CommitmentCurve, ...]
    on_demand_cost: float | None
    """Expected, with nothing reserved. None if that could not be ranked."""
    best_curve: int | None
    """None if it is best to reserve nothing."""
    best_units: int
    expected_cost: float

    @classmethod
    def among(cls, curves: Sequence[CommitmentCurve], on_demand_cost: float | None) -> Self:
        """Of plans that tie, the one that commits least."""
        best, units, cost = None, 0, on_demand_cost
        for at, curve in sorted(enumerate(curves), key=lambda pair: pair[1].term_months):
            if cost is None or cheaper(curve.lowest[1], cost):
                best, (units, cost) = at, curve.lowest
        return cls(
            curves=tuple(curves),
            on_demand_cost=on_demand_cost,
            best_curve=best,
            best_units=units,
            expected_cost=cost,
        )


class Lot(Record):
    draws: int = 0
    seed: int = 0
    lead_holds: float | None = None
    """The share of draws in which the leader beats `rival`, the option that it beats least often."""
    rival: int | None = None
    questions: tuple[Question, ...] = ()
    scenarios: tuple[Outcome, ...] = ()
    winners: WinnerMap | None = None
    break_evens: tuple[BreakEven, ...] = ()
    commitments: tuple[Commitment, ...] = ()

    @property
    def too_close(self) -> bool:
        return self.lead_holds is not None and self.lead_holds < SURE_SHARE


class Findings(Record):
    lots: dict[str, Lot]
