"""What the availability and delivery gates store with an option."""

import datetime
from typing import Literal

from tco.case.supply import Risk, Status
from tco.legs import Leg
from tco.records import Grade, Record

Wait = Literal["licence", "customs", "site_work", "installation", "porting"]
WAITS: dict[Wait, str] = {
    "licence": "Licence wait",
    "customs": "Customs",
    "site_work": "Site work",
    "installation": "Installation",
    "porting": "Porting",
}
"""In the order that they are waited out."""
BESIDE_DELIVERY: tuple[Wait, ...] = ("site_work", "porting")
"""These need none of the ordered hardware, so they start with the order."""


class Availability(Record):
    """None is unknown. The figures are as last stated, and hold only while `current`."""

    status: Status | None = None
    observed: datetime.date | None = None
    source: str | None = None
    grade: Grade | None = None
    current: bool = False
    stale: bool = False
    reserved: bool = False
    stated_units: int | None = None
    available_units: int | None = None
    """What an award may count on: 0 if it is not on sale, None without a current quantity."""
    needed_units: int | None = None
    lead_time_weeks: float | None = None
    allocation_risk: Risk | None = None
    min_term_months: int | None = None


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
    slack_days: int | None
    """Negative when late. Also the option's figure `slack_days`."""
    months_late: int
    bridged: bool
