"""Outages against the service level."""

import datetime
from collections.abc import Sequence
from itertools import pairwise

from tco.contract.periods import Period
from tco.contract.records import Outage, Terms
from tco.records import Record


class Credit(Record):
    month: str
    down_minutes: float
    availability: float
    promised: float
    share: float
    bill: float
    billed: bool
    """Otherwise `bill` is the promised one."""
    amount: float
    claim_by: datetime.date | None


def down_minutes(period: Period, outages: Sequence[Outage]) -> float:
    """Where reports overlap, the widest one counts."""
    first, end = (datetime.datetime.combine(day, datetime.time()) for day in (period.first, period.end))
    spans = [(*each.span, each.share) for each in outages if each.span[0] < end and each.span[1] > first]
    edges = sorted({min(max(time, first), end) for span in spans for time in span[:2]})
    return sum(
        (to - since).total_seconds() / 60 * max((share for a, b, share in spans if a <= since < b), default=0)
        for since, to in pairwise(edges)
    )


def credit(period: Period, minutes: float, terms: Terms, bill: float, *, billed: bool) -> Credit | None:
    availability = round(1 - minutes / (period.days * 1440), 12) if period.days else 1
    if not (missed := [tier for tier in terms.credits if availability < tier.below]):
        return None
    share, days = max(tier.credit for tier in missed), terms.claim_days
    return Credit(
        month=period.name,
        down_minutes=minutes,
        availability=availability,
        promised=max(tier.below for tier in terms.credits),
        share=share,
        bill=bill,
        billed=billed,
        amount=round(share * max(bill, 0), 2),
        claim_by=None if days is None else period.end + datetime.timedelta(days=days - 1),
    )
