"""How many units are in repair at once. Units fail independently, so the count is binomial."""

import math

import numpy as np

from tco.case.reliability import HOURS_PER_YEAR
from tco.expression import Expr, step
from tco.operations import Value
from tco.situation import Situation

SOURCE = "Method: spares and downtime"


def share_in_repair(situation: Situation) -> Expr | None:
    """Of one unit's time. None without both a failure rate and a replacement time."""
    stated = situation.offer.reliability
    if stated is None or stated.failures_per_unit_year is None or stated.replacement_hours is None:
        return None
    inputs = situation.of_offer.within(stated, "reliability")
    down = inputs("failures_per_unit_year") * inputs("replacement_hours")
    return step("Share of its time that a unit is in repair", down / (HOURS_PER_YEAR + down), "share", SOURCE)


def chances_in_repair(units: int, share: float) -> Value:
    """The chance of 0, 1, 2 … units in repair, as far as it is not negligible."""
    mean = units * share
    count = np.arange(min(units, math.ceil(mean + 12 * math.sqrt(mean) + 30)))
    # In logarithms, since the chance of none underflows in a large fleet.
    with np.errstate(divide="ignore"):
        ratios = np.log((units - count) / (count + 1) * share / (1 - share))
    chances: Value = np.exp(units * math.log1p(-share) + np.concatenate(([0], np.cumsum(ratios))))
    return chances / float(chances.sum())


def availability(units: int, needed: int, share: float) -> float:
    """The share of time in which at least `needed` of the units work."""
    return min(1, float(chances_in_repair(units, share)[: max(0, units - needed + 1)].sum()))


def units_short(units: int, needed: int, share: float) -> float:
    """The mean number of needed units that are missing."""
    chances = chances_in_repair(units, share)
    return float(chances @ np.maximum(np.arange(chances.size) - (units - needed), 0))


def spares_among(units: int, share: float, target: float) -> int:
    """The fewest of a fixed number of units that must stand by."""
    return int(np.searchsorted(np.cumsum(chances_in_repair(units, share)), target))


def spares_beside(needed: int, share: float, target: float) -> int:
    """The fewest units to add. Spares fail too, so the count is raised until it covers itself."""
    spares = 0
    while (wanted := spares_among(needed + spares, share, target)) > spares:
        spares = wanted
    return spares
