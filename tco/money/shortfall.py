"""Demand that a fleet cannot carry at its peak.

There is none as sized. It appears when a simulation or a what-if changes the inputs and holds the order.
"""

from dataclasses import replace

from tco.case import BatchWorkload, InferenceWorkload, Offer
from tco.day import Day, peak_to_mean
from tco.expression import Expr, least, step
from tco.fleet import Fleet, Load
from tco.money.market import speed_level
from tco.money.months import Months
from tco.money.orders import Orders
from tco.situation import Situation
from tco.words import say

SOURCE = say("Method: uncertainty")


def carried(situation: Situation, fleet: Fleet, load: Load, orders: Orders) -> Load:
    """The part of `load` that the units in service do themselves."""
    capacity = fleet.at_full_load.results
    flat_out = load.results is capacity
    if (speed := speed_level(situation, orders.months)) is not None:
        capacity *= speed
        load = sped_up(situation, orders.months, load)
        load = scaled(load, speed) if flat_out else load
    in_service: Expr | None = None
    if orders.later:
        in_service = (orders.installed - (fleet.units - fleet.working_units)) / fleet.working_units
        capacity *= in_service
        load = replace(load, busy_share=load.busy_share * fleet.units / orders.installed)
    if flat_out:
        return load if in_service is None else scaled(load, in_service)
    if not can_fall_short(situation.offer):
        return load
    if isinstance(situation.workload, InferenceWorkload | BatchWorkload):
        capacity /= peak_to_mean(situation)
    capacity = step(say("Most that the fleet carries in a month"), capacity, say("results"), SOURCE)
    share = least(capacity / load.results, 1)
    return scaled(load, step(say("Share of demand carried"), share, "share", SOURCE))


def sped_up(situation: Situation, months: Months, load: Load) -> Load:
    """The same work, in the fewer hours that faster software takes."""
    if (speed := speed_level(situation, months)) is None:
        return load
    return replace(scaled(load, 1 / speed), results=load.results, costs=load.costs)


def can_fall_short(offer: Offer) -> bool:
    return not (offer.is_on_demand and (offer.units is None or offer.kind == "api"))


def scaled(load: Load, share: Expr) -> Load:
    use = load.use
    return replace(
        load,
        results=load.results * share,
        busy_share=load.busy_share * share,
        use=replace(use, copies=use.copies * share) if isinstance(use, Day) else load.unit_hours * share,
        costs={category: cost * share for category, cost in load.costs.items()},
    )
