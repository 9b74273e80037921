"""When an option is ready, and how many months of service that loses."""

import calendar
import datetime
from dataclasses import dataclass

from tco.export.wait import licence_wait
from tco.facility.works import installation_time, site_work
from tco.landed.clearance import customs_time
from tco.legs import Leg, whole_days
from tco.situation import Situation, remembered
from tco.software.delay import porting_time
from tco.supply.findings import Stage, Wait
from tco.supply.stock import statement

_NEVER_WAITS: dict[str, tuple[Wait, ...]] = {
    "purchase": (),
    "cloud": ("customs", "site_work", "installation"),
    "api": ("customs", "site_work", "installation", "porting"),
}


@dataclass(frozen=True)
class Timeline:
    ready: datetime.date | None
    """None when the offer gives neither a delivery date nor a lead time."""
    months_late: int
    bridged: bool
    """Late, and the lost months are priced."""
    stages: tuple[Stage, ...] = ()
    delivery: datetime.date | None = None

    @property
    def legs(self) -> tuple[Leg, ...]:
        return tuple(leg for stage in self.stages for leg in stage.legs)


def months_after(start: datetime.date, months: int) -> datetime.date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return datetime.date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))


def months_late(start: datetime.date, ready: datetime.date) -> int:
    """Calendar months, rounded up: a month that starts without the hardware is bought elsewhere."""
    months = max(0, (ready.year - start.year) * 12 + ready.month - start.month)
    return months + (months_after(start, months) < ready)


def delivery_by_lead_time(situation: Situation) -> datetime.date | None:
    """Of an order placed on the evaluation date. None without a current lead time."""
    said = statement(situation)
    if said is None or not said.current or said.stock.lead_time_weeks is None:
        return None
    return situation.case.rfp.as_of + datetime.timedelta(days=whole_days(said.stock.lead_time_weeks))


def timeline(situation: Situation, units: int | None = None) -> Timeline:
    """The number of units decides which retrofits the site needs."""
    return _timeline(situation, units if situation.site and situation.site.retrofits else None)


@remembered
def _timeline(situation: Situation, units: int | None) -> Timeline:
    rfp = situation.case.rfp
    legs: dict[Wait, list[Leg]] = {
        "licence": licence_wait(situation),
        "customs": customs_time(situation),
        "site_work": site_work(situation, units),
        "installation": installation_time(situation),
        "porting": porting_time(situation),
    }
    never = _NEVER_WAITS[situation.offer.kind]
    stages = tuple(
        Stage(wait=wait, applies=bool(found) or wait not in never, legs=tuple(found))
        for wait, found in legs.items()
    )
    delivery = situation.offer.delivery or delivery_by_lead_time(situation)
    ready = delivery and delivery + datetime.timedelta(days=sum(stage.days for stage in stages))
    late = 0 if ready is None else months_late(rfp.start, ready)
    bridged = 0 < late < rfp.months and situation.workload.bridge_price is not None
    return Timeline(ready, late, bridged, stages, delivery)
