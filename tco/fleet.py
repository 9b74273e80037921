"""What is bought and how hard it works. Each kind of workload sizes a fleet in its own way."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from tco.checks import Check
from tco.expression import Expr, highest, most, operation, step
from tco.figures import FigureName
from tco.names import CostCategory
from tco.repairs import SOURCE, share_in_repair
from tco.serving import Serving
from tco.situation import Notes, Situation
from tco.words import say


class Use(Protocol):
    """Units that follow the load through the day."""

    @property
    def unit_hours(self) -> Expr: ...

    def hours_above(self, base_units: Expr) -> Expr: ...


@dataclass(frozen=True, eq=False)
class Load:
    """Each is a scalar or a row, and counts only in the months that the fleet runs."""

    results: Expr
    busy_share: Expr
    use: Expr | Use
    """Unit-hours a month, or the day that they come from."""
    costs: dict[CostCategory, Expr] = field(default_factory=dict)
    """Costs of the work itself, by category."""

    @property
    def unit_hours(self) -> Expr:
        return self.use if isinstance(self.use, Expr) else self.use.unit_hours


@dataclass(frozen=True, eq=False)
class Fleet:
    units: Expr
    working_units: Expr
    at_demand: Load
    at_full_load: Load
    block_units: Expr | float = field(default=1, kw_only=True)
    """Units that are only of use together, as when one replica spans them."""
    needed_units: Expr | None = None
    """Those that the demand relies on, where that may be fewer than the working units."""
    one_job: bool = False
    """Whether the work stops while any needed unit is missing."""
    working_by_year: tuple[Expr, ...] = field(default=(), kw_only=True)
    """For an order in phases, where a search has settled them."""

    @property
    def count(self) -> int:
        return int(float(self.units))


@dataclass
class Sizing:
    """The answer for one option. Without a fleet it has no figure, and the checks say why."""

    fleet: Fleet | None = None
    service_level: list[Check] = field(default_factory=list)
    capacity: list[Check] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    serving: Serving | None = None
    alternatives: dict[FigureName, tuple[str, Fleet]] = field(default_factory=dict)
    """Fleets whose cost per result is shown beside the headline: figure name to label and fleet."""
    candidates: tuple[Fleet, ...] = ()
    """One for each sweep, of which `fleet` is the cheapest."""
    again: Callable[[Situation, Any], "Sizing"] | None = None
    """Sizes the chosen sweep anew, on other `Months`."""


PresentCost = Callable[[Fleet], float]

UNSIZED = Check.unknown(
    say("The fleet cannot be sized until the service level is shown to be met."),
    say("Settle the service-level gate."),
    "engineering",
)
UNKNOWN_MEMORY = Check.unknown(
    say("The catalog has no memory figure for this accelerator."),
    say("Name the accelerator as the catalog does, or add it to the catalog."),
    "procurement",
)


def spare_units(situation: Situation, needed_units: Expr) -> Expr:
    """The offer's own, or else the fewest that meet the workload's availability target."""
    offer, uptime = situation.offer, situation.workload.uptime
    if (stated := situation.of_offer.maybe("spare_units", held=True)) is not None:
        return stated
    share = share_in_repair(situation)
    if share is None or uptime is None or uptime.target is None:
        return situation.of_offer.assumed("spare_units", 0, say("None stated"), held=True)
    target = situation.of_workload.within(uptime, "uptime")("target", held=True)
    if offer.units is not None:
        spares = operation("spares_among", situation.of_offer("units", held=True), share, target)
    else:
        needed = highest(needed_units) if needed_units.value.ndim else needed_units
        spares = operation("spares_beside", needed, share, target)
        if offer.minimum_units:
            spares = operation("spares_among", most(needed + spares, minimum_units(situation)), share, target)
    return step(say("Spare units"), spares, say("units"), SOURCE, at_best="estimated", held=True)


def minimum_units(situation: Situation) -> Expr:
    stated = situation.of_offer("min_units", held=True)
    committed = situation.offer.committed_units
    return most(stated, situation.of_offer("quoted_units", held=True)) if committed else stated


def units_bought(situation: Situation, needed_units: Expr, spares: Expr) -> tuple[Expr, Expr]:
    """All units, and those of them that work rather than stand by."""
    offer = situation.of_offer
    if (allotted := situation.allotted) is not None:
        return (needed_units, needed_units) if allotted is True else (allotted, allotted)
    if situation.offer.units is not None:
        count = offer("units", held=True)
    elif situation.offer.minimum_units:
        count = most(needed_units + spares, minimum_units(situation))
    else:
        count = needed_units + spares
    units = step(say("Units"), count, say("units"), say("Method: fleet"), held=True)
    return units, step(say("Working units"), units - spares, say("units"), say("Method: fleet"), held=True)
