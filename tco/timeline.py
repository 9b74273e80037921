"""When an option is ready, and how many months of service that loses."""

import calendar
import datetime
import math
from dataclasses import dataclass

from tco.export.wait import licence_wait
from tco.facility.works import site_work
from tco.landed.clearance import customs_time
from tco.legs import Leg
from tco.situation import Situation
from tco.software.delay import porting_time
from tco.supply.findings import WAITS, Stage, Wait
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
    days = math.ceil(round(said.stock.lead_time_weeks * 7, 9))
    return situation.case.rfp.as_of + datetime.timedelta(days=days)


def timeline(situation: Situation, units: int | None = None) -> Timeline:
    """The number of units decides which retrofits the site needs."""
    known: dict[int | None, Timeline] = situation.timelines
    if not (situation.site and situation.site.retrofits):
        units = None
    if units not in known:
        known[units] = _timeline(situation, units)
    return known[units]


def _timeline(situation: Situation, units: int | None) -> Timeline:
    rfp = situation.case.rfp
    at_site = site_work(situation, units)
    legs: dict[Wait, list[Leg]] = {
        "licence": licence_wait(situation),
        "customs": customs_time(situation),
        "site_work": [leg for leg in at_site if leg.label != WAITS["installation"]],
        "installation": [leg for leg in at_site if leg.label == WAITS["installation"]],
        "porting": porting_time(situation),
    }
    installation = situation.offer.installation
    if installation and installation.weeks == 0:
        legs["installation"] = [Leg(label=WAITS["installation"], days=0, source=situation.of_offer.source)]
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
