"""A day of the busiest month: the units that the load fills, and those that are paid for."""

import numpy as np

from tco.day import Day, periods
from tco.expression import Expr
from tco.money.bill import Bill
from tco.money.cloud import reserved_base
from tco.records import Record


class PeriodUse(Record):
    hours: float
    filled_units: float
    """Not rounded, and with the headroom that `max_load` asks for."""
    paid_units: float


class DayUse(Record):
    month: int
    from_profile: bool
    periods: tuple[PeriodUse, ...]


def day_use(bill: Bill) -> DayUse | None:
    day, offer, usage = bill.load.use, bill.situation.offer, bill.situation.workload.usage
    if not isinstance(day, Day):
        return None
    month = int(np.argmax(day.copies.value * bill.months.in_service.value))

    def then(row: Expr) -> float:
        return float(row.value[month] if row.value.ndim else row.value)

    has_base = bool(offer.reserved_units)
    if has_base or offer.pays_as_it_goes:
        paid = [max(then(units), then(reserved_base(bill)) * has_base) for _, units in day.units_in_use]
    else:
        paid = [then(bill.installed_units)] * len(periods(bill.situation))
    mean_units = then(day.packing.units_for(day.copies))
    found = (
        PeriodUse(hours=24 * float(each.share), filled_units=mean_units * float(each.load), paid_units=units)
        for each, units in zip(periods(bill.situation), paid, strict=True)
    )
    return DayUse(month=month, from_profile=bool(usage and usage.daily_profile), periods=tuple(found))
