"""Bills and counters come by calendar month, and the promise by month of service."""

import calendar
import datetime
from dataclasses import dataclass

from dateutil.relativedelta import relativedelta

BEFORE = "before"
"""The name of month 0."""


@dataclass(frozen=True)
class Period:
    name: str
    """Such as 2027-03."""
    month: int
    first: datetime.date
    days: int
    share: float
    """Of its calendar month. Under 1 where the term starts or ends inside one."""

    @property
    def end(self) -> datetime.date:
        """The day after its last."""
        return self.first + datetime.timedelta(days=self.days)


def months_after(day: datetime.date, months: int) -> datetime.date:
    later: datetime.date = day + relativedelta(months=months)
    return later


def periods(start: datetime.date, months: int) -> list[Period]:
    """A term that starts inside a month also ends inside one, which is held to the last month's promise."""
    found, first, end = [Period(BEFORE, 0, start, 0, 1)], start, months_after(start, months)
    while first < end:
        days = (min(months_after(first.replace(day=1), 1), end) - first).days
        share = days / calendar.monthrange(first.year, first.month)[1]
        found.append(Period(f"{first:%Y-%m}", min(len(found), months), first, days, share))
        first = found[-1].end
    return found
