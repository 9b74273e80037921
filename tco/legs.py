"""One wait between the vendor's delivery date and the first day of service."""

from tco.operations import round_up
from tco.records import Grade, Record


class Leg(Record):
    """A wait that was looked into and found to be nothing has 0 days. One that was not has no leg."""

    label: str
    days: int
    source: str
    grade: Grade = "estimated"


def whole_days(weeks: float) -> int:
    return int(round_up(weeks * 7))
