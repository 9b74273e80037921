"""The `validity` gate: whether the quote still holds, for this order and at a credible price."""

from collections.abc import Iterator

from tco.checks import Check, Gate
from tco.numbers import counted, exact
from tco.queries import offer_queries
from tco.sized import SizedOption
from tco.words import say

EXPIRY_NOTICE_DAYS = 14


def validity(sized: SizedOption) -> Gate:
    queries = offer_queries(sized.situation.offer, sized.far_price)
    return Gate.of([_date(sized), *_quantity(sized), *queries])


def _date(sized: SizedOption) -> Check:
    until, today = sized.situation.offer.valid_until, sized.situation.case.rfp.as_of
    if until is None:
        reason = say("The quote does not say how long it is valid.")
        return Check.unknown(reason, say("Ask for an expiry date."), "vendor")
    if until < today:
        since = counted((today - until).days, "day")
        reason = say("The quote expired on {0}, {1} before {2}.", until, since, today)
        return Check.failed(reason, say("Ask the vendor to extend it."), "vendor")
    if (until - today).days <= EXPIRY_NOTICE_DAYS:
        sized.notes.warnings.append(
            say("The quote expires on {0}. Order by then, or have it extended.", until)
        )
    return Check.passed(say("The quote is valid until {0}.", until))


def _quantity(sized: SizedOption) -> Iterator[Check]:
    offer = sized.situation.offer
    if offer.quoted_units is None or offer.pays_as_it_goes:
        return
    units = offer.reserved_units or sized.units
    if units is not None and units != offer.quoted_units:
        quoted = counted(offer.quoted_units, "unit")
        reason = say("The quote is for {0}, and the order is for {1}.", quoted, exact(units))
        fix = say("Ask for a new quote for {0}.", counted(units, "unit"))
        yield Check.conditional(reason, fix, "vendor", name="quantity")
