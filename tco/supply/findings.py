"""What the availability and delivery gates store with an option."""

import datetime

from tco.case.supply import Risk, Status
from tco.records import Grade, Record
from tco.words import Said


class Availability(Record):
    """None is unknown. The figures are as last stated, and hold only while `current`."""

    status: Status | None = None
    observed: datetime.date | None = None
    source: Said | None = None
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
