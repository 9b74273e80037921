"""When the units are ordered: at once, or year by year as demand grows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tco.case import InferenceWorkload
from tco.day import peak_to_mean
from tco.expression import Expr, added, at_most, ceil, highest, least, most, step
from tco.fleet import Fleet
from tco.money.months import SOURCE, Months
from tco.situation import Situation
from tco.words import say


@dataclass(frozen=True)
class Order:
    month: Expr
    """Its units serve from the next one."""
    units: Expr


@dataclass(frozen=True)
class Orders:
    months: Months
    units: Expr
    """All that fixed prices are paid on: the fleet, or its reserved base."""
    first: Order
    later: tuple[Order, ...] = ()

    @cached_property
    def owned(self) -> Expr:
        """For what is paid in advance."""
        return self._by_month(say("Units ordered so far"), 0)

    @cached_property
    def installed(self) -> Expr:
        return self._by_month(say("Units in service"), 1)

    def _by_month(self, label: str, wait_months: int) -> Expr:
        if not self.later:
            return self.units
        rows = (order.units * at_most(order.month + wait_months, self.months.number) for order in self.later)
        return step(label, self.first.units + added(rows), say("units"), SOURCE)


def orders(situation: Situation, fleet: Fleet, months: Months) -> Orders:
    contract, workload = situation.offer.contract, situation.workload
    # Only inference has demand that grows.
    if contract and contract.phased and (fleet.working_by_year or isinstance(workload, InferenceWorkload)):
        return _phased(situation, fleet, months)
    reserved = situation.of_contract.maybe("reserved_units", held=True)
    units = fleet.units if reserved is None else reserved
    return Orders(months, units, Order(months.start, units))


def _by_year(situation: Situation, fleet: Fleet, months: Months) -> Iterator[Expr]:
    at_peak = fleet.at_demand.results * peak_to_mean(situation) * months.in_service
    fleets = at_peak / (fleet.at_full_load.results * situation.of_workload("max_load", held=True))
    busy = step(say("Working units that the peak fills"), fleets * fleet.working_units, say("units"), SOURCE)
    for year in range(math.ceil(situation.case.rfp.months / 12)):
        filled = highest(busy * at_most(months.number, months.start + 12 * year + 12))
        yield ceil(filled / fleet.block_units) * fleet.block_units


def _phased(situation: Situation, fleet: Fleet, months: Months) -> Orders:
    spares, minimum = fleet.units - fleet.working_units, situation.of_offer("min_units", held=True)
    placed: list[Order] = []
    so_far: Expr | None = None
    for year, working in enumerate(fleet.working_by_year or _by_year(situation, fleet, months)):
        month = months.start + 12 * year
        owned = least(most(working + spares, minimum), fleet.units)
        owned = step(say("Units in year {0}", year + 1), owned, say("units"), SOURCE, held=True)
        placed.append(Order(month, owned if so_far is None else owned - so_far))
        so_far = owned
    return Orders(months, fleet.units, placed[0], tuple(placed[1:]))
