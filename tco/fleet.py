"""What is bought and how hard it works. Each kind of workload sizes a fleet in its own way."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tco.expression import Expr, most, step
from tco.results import Check, Serving
from tco.situation import Notes, Situation


@dataclass(frozen=True)
class Load:
    """Each is a scalar or a row, and counts only in the months that the fleet runs."""

    results: Expr
    busy_share: Expr
    unit_hours: Expr
    costs: dict[str, Expr] = field(default_factory=dict)
    """Costs of the work itself, by category."""


@dataclass(frozen=True)
class Fleet:
    units: Expr
    working_units: Expr
    at_demand: Load
    at_full_load: Load
    block_units: Expr | float = field(default=1, kw_only=True)
    """Units that are only of use together, as when one replica spans them."""


@dataclass
class Sizing:
    """The answer for one option. Without a fleet it has no figure, and the checks say why."""

    fleet: Fleet | None = None
    service_level: list[Check] = field(default_factory=list)
    capacity: list[Check] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    serving: Serving | None = None
    alternatives: dict[str, tuple[str, Fleet]] = field(default_factory=dict)
    """Fleets whose cost per result is shown beside the headline: figure name to label and fleet."""


PresentCost = Callable[[Fleet], float]

UNSIZED = Check(
    state="unknown",
    reason="The fleet cannot be sized until the service level is shown to be met.",
    fix="Settle the service-level gate.",
    owner="engineering",
)


def spare_units(situation: Situation) -> Expr:
    offer = situation.of_offer
    stated = offer.maybe("spare_units", held=True)
    return offer.assumed("spare_units", 0, "None stated", held=True) if stated is None else stated


def units_bought(situation: Situation, needed_units: Expr, spares: Expr) -> tuple[Expr, Expr]:
    """All units, and those of them that work rather than stand by."""
    offer = situation.of_offer
    if situation.offer.units is not None:
        count = offer("units", held=True)
    elif situation.offer.min_units:
        count = most(needed_units + spares, offer("min_units", held=True))
    else:
        count = needed_units + spares
    units = step("Units", count, "units", "Method: fleet", held=True)
    return units, step("Working units", units - spares, "units", "Method: fleet", held=True)
