"""What the analysis stores. An option is named by its position among its workload's options."""

import datetime
from typing import Literal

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


class Lot(Record):
    draws: int = 0
    seed: int = 0
    lead_holds: float | None = None
    """The share of draws in which the leader beats `rival`, the option that it beats least often."""
    rival: int | None = None
    questions: tuple[Question, ...] = ()
    scenarios: tuple[Outcome, ...] = ()
    winners: WinnerMap | None = None

    @property
    def too_close(self) -> bool:
        return self.lead_holds is not None and self.lead_holds < SURE_SHARE


class Findings(Record):
    lots: dict[str, Lot]
