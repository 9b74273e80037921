"""When an option is ready, and how many months of service that loses."""

import calendar
import datetime
from dataclasses import dataclass

from tco.export.wait import licence_wait
from tco.facility.works import site_work
from tco.landed.clearance import customs_time
from tco.legs import Leg
from tco.situation import Situation
from tco.software.delay import porting_time


@dataclass(frozen=True)
class Timeline:
    ready: datetime.date | None
    """None when the offer gives no delivery date."""
    months_late: int
    bridged: bool
    """Late, and the lost months are priced."""
    legs: tuple[Leg, ...] = ()


def months_after(start: datetime.date, months: int) -> datetime.date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return datetime.date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))


def months_late(start: datetime.date, ready: datetime.date) -> int:
    """Calendar months, rounded up: a month that starts without the hardware is bought elsewhere."""
    months = max(0, (ready.year - start.year) * 12 + ready.month - start.month)
    return months + (months_after(start, months) < ready)


def timeline(situation: Situation, units: int | None = None) -> Timeline:
    """The number of units decides which retrofits the site needs."""
    rfp = situation.case.rfp
    legs = (
        *licence_wait(situation),
        *customs_time(situation),
        *site_work(situation, units),
        *porting_time(situation),
    )
    delivery = situation.offer.delivery
    ready = delivery and delivery + datetime.timedelta(days=sum(leg.days for leg in legs))
    late = 0 if ready is None else months_late(rfp.start, ready)
    bridged = 0 < late < rfp.months and situation.workload.bridge_price is not None
    return Timeline(ready, late, bridged, legs)
