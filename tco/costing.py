"""Adds every source of costs up, and divides by the results."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from tco.expression import Declared, Expr, added, most, step, total
from tco.facility.energy import site_costs
from tco.facility.works import retrofit_costs
from tco.figures import Figures
from tco.fleet import Fleet, Load
from tco.landed.costs import import_costs
from tco.money.bill import Bill, Cost
from tco.money.downtime import downtime_costs
from tco.money.financing import as_repaid
from tco.money.income_tax import tax_saved
from tco.money.invoices import invoiced_costs
from tco.money.leaving import sublet_income
from tco.money.lines import excess_credits, residual_value
from tco.money.months import SOURCE, Months
from tco.money.orders import orders
from tco.money.shortfall import carried
from tco.names import CostCategory
from tco.scheduling import timeline
from tco.situation import Situation
from tco.software.costs import porting_costs
from tco.words import say


def _work_costs(bill: Bill) -> Iterator[Cost]:
    for category, monthly in bill.load.costs.items():
        yield Cost(category, monthly * bill.months.running)


def _bridge_costs(bill: Bill) -> Iterator[Cost]:
    price = bill.bridge_price
    if price is None:
        return
    if bill.months.late is not None:
        spent = bill.demand * bill.months.between(1, bill.months.late) * price
        yield bill.cost(CostCategory.BRIDGE, say("Results bought while the order is late"), spent)
    if bill.load.results is not bill.demand:
        spent = (bill.demand - bill.load.results) * bill.months.running * price
        yield bill.cost(CostCategory.BRIDGE, say("Results bought beyond the fleet's capacity"), spent)


Source = Callable[[Bill], Iterable[Cost]]


def _for_each_workload(source: Source) -> Source:
    return lambda bill: (cost for work in bill.works for cost in source(work))


SOURCES: tuple[Source, ...] = (
    invoiced_costs,
    residual_value,
    sublet_income,
    site_costs,
    retrofit_costs,
    _for_each_workload(downtime_costs),
    _for_each_workload(porting_costs),
    import_costs,
    _for_each_workload(_work_costs),
    _for_each_workload(_bridge_costs),
)


@dataclass(frozen=True)
class Costing:
    monthly: dict[CostCategory, Expr]
    present: dict[CostCategory, Expr]
    """Both by category. `monthly` is cash, so only `present` has the floor for lateness."""
    results: Expr
    present_cost: Expr
    cash_cost: Expr
    bill: Bill
    capital: Expr
    """The part of each month's cost that buys assets."""
    tax_saved: Expr | None
    after_tax_cost: Expr | None

    @property
    def months(self) -> Months:
        return self.bill.months

    def per_result(self, label: str, unit: str, cost: Expr | None = None) -> Expr:
        results = step(say("Discounted results"), self.months.present(self.results), say("results"), SOURCE)
        return step(label, (self.present_cost if cost is None else cost) / results, unit, SOURCE)

    def of_demand(self, per_result: Expr) -> Figures:
        if len(self.bill.situation.case.workloads) < 2:
            return {}
        wanted = self.months.present(self.bill.demand * self.months.in_service)
        return {
            "cost_of_demand": self.bill.amount(say("Present cost of the whole demand"), per_result * wanted)
        }

    def cash_per_result(self, unit: str) -> Expr:
        results = step(say("Results over the horizon"), total(self.results), say("results"), SOURCE)
        return step(say("Cash cost per result"), self.cash_cost / results, unit, SOURCE)


def cost(situation: Situation, months: Months, fleet: Fleet, load: Load) -> Costing:
    return cost_of(situation, months, fleet.count, partial(_bill, situation, fleet, load))


def cost_of(situation: Situation, months: Months, units: int, bill_for: Callable[[Months], Bill]) -> Costing:
    schedule = timeline(situation, units)
    on_time = _added_up(bill_for(months))
    if not schedule.bridged:
        return on_time
    key, label = f"{situation.place}.months_late", say("Months late")
    source = say("Ready on {0}, needed by {1}", schedule.ready, situation.case.rfp.start)
    declared = Declared(held=True, roles=("months_late", "structure"))
    late = situation.of_offer.found(
        key, label, schedule.months_late, say("months"), source, "quoted", **declared
    )
    return _floored(_added_up(bill_for(replace(months, late=late))), on_time)


def _bill(situation: Situation, fleet: Fleet, load: Load, months: Months) -> Bill:
    placed = orders(situation, fleet, months)
    own = carried(situation, fleet, load, placed)
    demand = load.results if load is fleet.at_demand else own.results
    return Bill(situation, fleet, own, months, placed, demand)


def _added_up(bill: Bill) -> Costing:
    incurred = [item for source in SOURCES for item in source(bill)]
    incurred += list(excess_credits(bill, incurred))
    costs = as_repaid(bill, incurred)
    monthly, present = {}, {}
    for category in CostCategory:
        if rows := [item.monthly for item in costs if item.category == category]:
            monthly[category] = bill.amount(say("{0}, by month", category.label), added(rows))
            present[category] = bill.amount(category.label, bill.months.present(monthly[category]))
    present_cost = bill.amount(say("Present cost"), added(present.values()))
    capital = [item.monthly for item in costs if item.capital] or [0 * bill.months.number]
    saved, after_tax = tax_saved(bill, incurred), None
    if saved is not None:
        present_saved = bill.amount(say("Income tax saved"), bill.months.present(saved))
        after_tax = bill.amount(say("Present cost after tax"), present_cost - present_saved)
    return Costing(
        monthly,
        present,
        step(say("Results, by month"), bill.served * bill.months.in_service, say("results"), SOURCE),
        present_cost,
        bill.amount(say("Cash cost"), added(map(total, monthly.values()))),
        bill,
        bill.amount(say("Capital spent, by month"), added(capital)),
        saved,
        after_tax,
    )


def _floored(late: Costing, on_time: Costing) -> Costing:
    """Lateness never pays, even where the bridge is cheaper than running the fleet.

    That is a rule of comparison. Nobody is paid the difference, so the cash stays as it is.
    """
    amount = late.bill.amount
    on_time_cost = amount(say("Present cost if on time"), on_time.present_cost)
    late_cost = amount(say("Present cost with the bridge"), late.present_cost)
    shortfall = amount(CostCategory.LATENESS_FLOOR.label, most(on_time_cost - late_cost, 0))
    after_tax = None
    if late.after_tax_cost is not None and on_time.after_tax_cost is not None:
        after_tax = amount(say("Present cost after tax"), most(late.after_tax_cost, on_time.after_tax_cost))
    return replace(
        late,
        after_tax_cost=after_tax,
        present=late.present | {CostCategory.LATENESS_FLOOR: shortfall},
        present_cost=amount(say("Present cost"), late_cost + shortfall),
    )
