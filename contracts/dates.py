"""A contract's dates and payments, and its calendar file."""

import datetime
from typing import NamedTuple

from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone
from icalendar import Calendar, Event

from contracts.standing import Standing
from core.files import attachment
from core.models import Role
from procurement.models.export import Paper
from tco.contract.periods import months_after
from tco.words import say

RENEWAL_LEAD_DAYS = 90
"""Before the notice, or else the end: the time to run the next RFP."""


class Date(NamedTuple):
    key: str
    day: datetime.date
    title: str
    owner: str = Role.PROCUREMENT
    done: bool = False


class Payment(NamedTuple):
    due: datetime.date
    amount: float
    state: str
    """`scheduled`, or for the one that waits on acceptance, `held` and then `released`."""


def payments(standing: Standing) -> list[Payment]:
    """Of one-off prices. The last waits for acceptance, or with none, the first invoice does."""
    promise = standing.promise
    last = max((each.month for each in promise.offer.payments), default=0)
    rows = [(month, float(amount)) for month, amount in enumerate(promise.one_off) if amount > 0.005]
    invoices = ((month, float(x)) for month, x in enumerate(promise.promised.costs["vendor"]) if x > 0.005)
    rows = rows or [row for row in [next(invoices, None)] if row]
    held = max((month for month, _ in rows if month <= last), default=rows[0][0] if rows else 0)
    waiting = "released" if standing.accepted else "held"
    return [
        Payment(
            months_after(promise.start, month), round(amount, 2), waiting if month == held else "scheduled"
        )
        for month, amount in rows
    ]


def delivery_of(standing: Standing) -> datetime.date:
    return standing.contract.terms.delivery or standing.promise.offer.delivery or standing.promise.start


def dates(standing: Standing) -> list[Date]:
    contract, terms, days = standing.contract, standing.contract.terms, datetime.timedelta
    delivery, end = delivery_of(standing), standing.promise.periods[-1].end - days(1)
    notice, accepted = end - days(terms.notice_days or 0), bool(standing.accepted)
    found = [
        Date("delivery", delivery, say("Delivery"), done=accepted),
        Date("acceptance", delivery + days(terms.acceptance_days), say("Last day to accept"), done=accepted),
        Date(
            "renewal", max(notice - days(RENEWAL_LEAD_DAYS), standing.promise.start), say("Start the renewal")
        ),
        Date("end", end, say("The term ends")),
    ]
    stated = (
        ("notice", notice if terms.notice_days is not None else None, say("Last day to give notice")),
        ("warranty", terms.warranty_ends, say("Warranty ends")),
        ("licence", terms.licence_ends, say("Software licence ends")),
    )
    found += [Date(key, day, title) for key, day, title in stated if day]
    for paper in Paper.objects.filter(offer__rfp=contract.rfp, offer__key=contract.offer, kind="licence"):
        if expires := paper.data.get("expires"):
            day = datetime.date.fromisoformat(expires)
            found.append(Date(f"export-{paper.pk}", day, say("Export licence ends"), Role.LEGAL))
    for at, payment in enumerate(payments(standing)):
        found.append(
            Date(f"payment-{at}", payment.due, say("Payment"), Role.FINANCE, payment.state == "held")
        )
    for credit in standing.review.credits:
        if credit.claim_by:
            title = say("Last day to claim the credit for {0}", credit.month)
            found.append(Date(f"credit-{credit.month}", credit.claim_by, title, Role.FINANCE))
    return sorted(found, key=lambda each: each.day)


def calendar(standing: Standing) -> HttpResponse:
    contract, whole = standing.contract, Calendar()
    whole.add("prodid", "-//Quotient//Contracts//EN")
    whole.add("version", "2.0")
    for each in dates(standing):
        event = Event()
        # The same date keeps its id, so that loading the file again moves it and adds no second one.
        event.add("uid", f"quotient-{contract.pk}-{contract.created_at:%Y%m%d%H%M%S}-{each.key}")
        event.add("sequence", contract.changes)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", each.day)
        event.add("summary", str(say("{0}: {1}", each.title, str(contract))))
        event.add("url", f"{settings.PUBLIC_URL}{contract.get_absolute_url()}")
        whole.add_component(event)
    return attachment(whole.to_ical(), f"contract-{contract.pk}.ics", "text/calendar")
