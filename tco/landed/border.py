"""Runs a country's cascade on what crosses its border: an order, later orders, or cloud invoices."""

import datetime
from collections.abc import Iterator
from dataclasses import replace

from tco.case.tariffs import Taxed
from tco.export.flags import licence_wait
from tco.expression import Expr, added
from tco.landed.cascade import SOURCE, Cascade
from tco.landed.shipment import Shipment
from tco.landed.terms import customs_time, shipping
from tco.money.bill import Bill
from tco.money.invoices import invoiced_costs
from tco.situation import Notes, Situation, remembered
from tco.supply.stock import delivery_day
from tco.timeline import months_after, months_late
from tco.words import say

_SERVICES = ("hardware", "network", "storage", "software", "support", "commitment")
"""Engineering and migration are usually the buyer's own staff."""


@remembered
def border_day(situation: Situation) -> datetime.date:
    """When the first order clears customs, or the need-by date where that is not known."""
    delivery = delivery_day(situation)
    if situation.offer.kind != "purchase" or delivery is None:
        return situation.case.rfp.start
    days = sum(leg.days for leg in (*licence_wait(situation), *customs_time(situation)))
    return delivery + datetime.timedelta(days=days)


def first_order(situation: Situation, sent: Shipment, country: str) -> Cascade:
    day = border_day(situation)
    cascade = Cascade(situation, country, day).run(sent.customs_value, sent.sea_freight)
    tariff = situation.case.facts.imports.tariff(country)
    for charge in tariff.due(day, shipping(situation.offer).regimes) if tariff else ():
        if charge.base == "sea_freight" and sent.by_sea is None:
            cascade.gaps.append(say("{0} is due on sea freight. Say how the goods travel.", charge.name))
        elif charge.base == "sea_freight" and sent.by_sea and sent.sea_freight is None:
            gap = say("{0} is due on sea freight. Give the freight, whoever pays it.", charge.name)
            cascade.gaps.append(gap)
    return cascade


def by_period(
    bill: Bill, country: str, value: Expr, sea_freight: Expr | None = None, *, on: Taxed = "goods"
) -> Iterator[Cascade]:
    """One cascade over rows for each run of months that has the same rules."""
    situation, months, day = bill.situation, bill.months, border_day(bill.situation)
    tariff, start = situation.case.facts.imports.tariff(country), situation.case.rfp.start
    last = len(months.number.value) - 1
    later = {months_late(start, change) for change in (tariff.changes() if tariff else ()) if change > day}
    firsts = sorted({0, *(month for month in later if month <= last)})
    for first, following in zip(firsts, [*firsts[1:], last + 1], strict=True):
        within = months.between(first, following - 1)
        cascade = Cascade(situation, country, max(day, months_after(start, first)), on)
        yield cascade.run(value * within, None if sea_freight is None else sea_freight * within)


def cloud_invoices(bill: Bill) -> Expr:
    rows = [c.monthly for c in invoiced_costs(replace(bill, notes=Notes())) if c.category in _SERVICES]
    rows += [row * bill.months.running for name, row in bill.load.costs.items() if name in _SERVICES]
    return bill.amount(say("Invoices, by month"), added(rows or [0 * bill.months.number]), SOURCE)
