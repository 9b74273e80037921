"""One wait between the vendor's delivery date and the first day of service."""

from tco.records import Record


class Leg(Record):
    label: str
    days: int
    source: str
