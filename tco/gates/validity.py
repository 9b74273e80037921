"""The `validity` gate: whether the quote still holds, for this order and at a credible price."""

from collections.abc import Iterator

from tco.gates.subject import Subject
from tco.money.shortfall import is_on_demand
from tco.queries import offer_queries
from tco.results import Check, Gate
from tco.wording import counted

EXPIRY_NOTICE_DAYS = 14


def validity(subject: Subject) -> Gate:
    case = subject.situation.case
    queries = offer_queries(subject.situation.offer, case.rfp, case.facts, subject.units)
    return Gate.of([_date(subject), *_quantity(subject), *queries])


def _date(subject: Subject) -> Check:
    until, today = subject.situation.offer.valid_until, subject.situation.case.rfp.as_of
    if until is None:
        reason = "The quote does not say how long it is valid."
        return Check(state="unknown", reason=reason, fix="Ask for an expiry date.", owner="vendor")
    if until < today:
        reason = f"The quote expired on {until}, {counted((today - until).days, 'day')} before {today}."
        return Check(state="fail", reason=reason, fix="Ask the vendor to extend it.", owner="vendor")
    if (until - today).days <= EXPIRY_NOTICE_DAYS:
        subject.notes.warnings.append(f"The quote expires on {until}. Order by then, or have it extended.")
    return Check(state="pass", reason=f"The quote is valid until {until}.")


def _quantity(subject: Subject) -> Iterator[Check]:
    offer = subject.situation.offer
    if offer.quoted_units is None or (is_on_demand(offer) and not offer.is_reservation):
        return
    units = (offer.contract and offer.contract.reserved_units) or subject.units
    if units is not None and units != offer.quoted_units:
        yield Check(
            name="quantity",
            state="conditional",
            reason=f"The quote is for {counted(offer.quoted_units, 'unit')}, and the order is for {units:,}.",
            fix=f"Ask for a new quote for {counted(units, 'unit')}.",
            owner="vendor",
        )
