"""The waits between delivery and service, and the calendar that they are counted in."""

import calendar
import datetime
from typing import Literal

from tco.operations import round_up
from tco.records import Grade, Record, weakest
from tco.words import Said, say


class Leg(Record):
    """A wait that was looked into and found to be nothing has 0 days. One that was not has no leg."""

    label: Said
    days: int
    source: Said
    grade: Grade = "estimated"


def whole_days(weeks: float) -> int:
    return int(round_up(weeks * 7))


Wait = Literal["licence", "customs", "site_work", "installation", "porting"]


WAITS: dict[Wait, str] = {
    "licence": say("Licence wait"),
    "customs": say("Customs"),
    "site_work": say("Site work"),
    "installation": say("Installation"),
    "porting": say("Porting"),
}
"""In the order that they are waited out."""


BESIDE_DELIVERY: tuple[Wait, ...] = ("site_work", "porting")
"""These need none of the ordered hardware, so they start with the order."""


class Stage(Record):
    """One kind of wait. One that applies and has no legs was not assessed."""

    wait: Wait
    applies: bool
    legs: tuple[Leg, ...]
    starts: datetime.date | None = None
    """None when it starts as the one before it ends."""
    overlap_days: int = 0
    """Those of its days that pass during other waits, and so delay nothing."""

    @property
    def days(self) -> int:
        return sum(leg.days for leg in self.legs)

    @property
    def delay_days(self) -> int:
        return self.days - self.overlap_days

    @property
    def unassessed(self) -> bool:
        return self.applies and not self.legs


class Schedule(Record):
    delivery: datetime.date | None
    from_lead_time: bool
    """The offer gives no date, so it is that of an order placed on the evaluation date."""
    stages: tuple[Stage, ...]
    ready: datetime.date | None
    """None when the offer gives neither a delivery date nor a lead time."""
    slack_days: int | None
    """Negative when late. Also the option's figure `slack_days`."""
    months_late: int
    bridged: bool
    """Late, and the lost months are priced."""

    @property
    def legs(self) -> tuple[Leg, ...]:
        """The waits as far as they delay the ready date, so that they add up to it."""
        return tuple(leg for stage in self.stages for leg in _delaying(stage))

    def ready_if(self, delivery: datetime.date) -> datetime.date:
        """Site work and porting end when they do, whenever the hardware comes."""
        return scheduled(self.stages, delivery)[0]

    def latest_delivery(self, ready_by: datetime.date) -> datetime.date | None:
        """None where site work or porting ends too late, however early the hardware comes."""
        days = sum(stage.days for stage in self.stages if stage.starts is None)
        delivery = ready_by - datetime.timedelta(days=days)
        return delivery if self.ready_if(delivery) <= ready_by else None


def _delaying(stage: Stage) -> tuple[Leg, ...]:
    if not stage.overlap_days:
        return stage.legs
    message = say("Starts on {0} and takes {1} days. Only the days past the other waits count.")
    source, grade = message.format(stage.starts, stage.days), weakest(*(leg.grade for leg in stage.legs))
    return (Leg(label=WAITS[stage.wait], days=stage.delay_days, source=source, grade=grade),)


def scheduled(stages: tuple[Stage, ...], delivery: datetime.date) -> tuple[datetime.date, tuple[Stage, ...]]:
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
