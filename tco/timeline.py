"""When an option is ready, and how many months of service that loses."""

import calendar
import datetime
from dataclasses import dataclass

from tco.export.wait import licence_wait
from tco.facility.works import installation_time, site_work
from tco.landed.clearance import customs_time
from tco.legs import Leg, whole_days
from tco.records import weakest
from tco.situation import Situation, remembered
from tco.software.delay import porting_time
from tco.supply.findings import BESIDE_DELIVERY, WAITS, Stage, Wait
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
        """The waits as far as they delay the ready date, so that they add up to it."""
        return tuple(leg for stage in self.stages for leg in _delaying(stage))

    def ready_if(self, delivery: datetime.date) -> datetime.date:
        """Site work and porting end when they do, whenever the hardware comes."""
        return _scheduled(self.stages, delivery)[0]

    def latest_delivery(self, ready_by: datetime.date) -> datetime.date | None:
        """None where site work or porting ends too late, however early the hardware comes."""
        days = sum(stage.days for stage in self.stages if stage.starts is None)
        delivery = ready_by - datetime.timedelta(days=days)
        return delivery if self.ready_if(delivery) <= ready_by else None


def _delaying(stage: Stage) -> tuple[Leg, ...]:
    if not stage.overlap_days:
        return stage.legs
    source = (
        f"Starts on {stage.starts} and takes {stage.days} days. Only the days past the other waits count."
    )
    grade = weakest(*(leg.grade for leg in stage.legs))
    return (Leg(label=WAITS[stage.wait], days=stage.delay_days, source=source, grade=grade),)


def _scheduled(stages: tuple[Stage, ...], delivery: datetime.date) -> tuple[datetime.date, tuple[Stage, ...]]:
    """The ready date, and the stages with their overlaps. Each stage must end before the next can."""
    reached, placed = delivery, []
    for stage in stages:
        end = max(reached, (stage.starts or reached) + datetime.timedelta(days=stage.days))
        placed.append(stage.model_copy(update={"overlap_days": stage.days - (end - reached).days}))
        reached = end
    return reached, tuple(placed)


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
    delivery = situation.offer.delivery or delivery_by_lead_time(situation)
    # A delivery date that has passed is that of an earlier order.
    starts = dict.fromkeys(BESIDE_DELIVERY, min(rfp.as_of, delivery or rfp.as_of))
    stages = tuple(
        Stage(wait=wait, applies=bool(found) or wait not in never, legs=tuple(found), starts=starts.get(wait))
        for wait, found in legs.items()
    )
    ready, stages = _scheduled(stages, delivery) if delivery else (None, stages)
    late = 0 if ready is None else months_late(rfp.start, ready)
    bridged = 0 < late < rfp.months and situation.workload.bridge_price is not None
    return Timeline(ready, late, bridged, stages, delivery)
