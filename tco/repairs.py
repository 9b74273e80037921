"""The time that units spend in repair, and the work that this loses."""

from tco import binomial
from tco.case.reliability import HOURS_PER_YEAR
from tco.expression import Expr, most, operation, step
from tco.situation import Situation
from tco.words import say

SOURCE = say("Method: spares and downtime")


def share_in_repair(situation: Situation) -> Expr | None:
    """Of one unit's time. None without both a failure rate and a replacement time."""
    failures, hours = (_stated(situation, name) for name in ("failures_per_unit_year", "replacement_hours"))
    if failures is None or hours is None:
        return None
    down = failures * hours
    return step(
        say("Share of its time that a unit is in repair"), down / (HOURS_PER_YEAR + down), "share", SOURCE
    )


def _stated(situation: Situation, name: str) -> Expr | None:
    """By the offer, or else by the workload for every offer that is silent."""
    own, uptime = situation.offer.reliability, situation.workload.uptime
    if own and getattr(own, name) is not None:
        return situation.of_offer.within(own, "reliability")(name)
    if uptime is None or uptime.unless_stated is None:
        return None
    inputs = situation.of_workload.within(uptime, "uptime")
    return inputs.within(uptime.unless_stated, "unless_stated", "assumed").maybe(name)


def availability(units: int, needed: int, share: float) -> float:
    """The share of time in which at least `needed` of the units work."""
    return float(binomial.chance_of_at_most(units - needed, units, share))


def covered(units: Expr, spares: Expr, share: Expr) -> Expr:
    """The share of time in which the spares stand in for every unit in repair."""
    return operation("binomial", spares, units, share)


def units_short(units: Expr, spares: Expr, share: Expr) -> Expr:
    """The mean number of units in repair beyond the spares."""
    in_repair = units * share * (1 - covered(units - 1, spares - 1, share))
    return most(in_repair - spares * (1 - covered(units, spares, share)), 0)
