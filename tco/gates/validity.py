"""The `validity` gate: whether the quote still holds, for this order and at a credible price."""

from collections.abc import Iterator

from tco.checks import Check, Gate
from tco.queries import offer_queries
from tco.sized import SizedOption
from tco.wording import counted

EXPIRY_NOTICE_DAYS = 14


def validity(sized: SizedOption) -> Gate:
    queries = offer_queries(sized.situation.offer, sized.far_price)
    return Gate.of([_date(sized), *_quantity(sized), *queries])


def _date(sized: SizedOption) -> Check:
    until, today = sized.situation.offer.valid_until, sized.situation.case.rfp.as_of
    if until is None:
        reason = "The quote does not say how long it is valid."
        return Check.unknown(reason, "Ask for an expiry date.", "vendor")
    if until < today:
        reason = f"The quote expired on {until}, {counted((today - until).days, 'day')} before {today}."
        return Check.failed(reason, "Ask the vendor to extend it.", "vendor")
    if (until - today).days <= EXPIRY_NOTICE_DAYS:
        sized.notes.warnings.append(f"The quote expires on {until}. Order by then, or have it extended.")
    return Check.passed(f"The quote is valid until {until}.")


def _quantity(sized: SizedOption) -> Iterator[Check]:
    offer = sized.situation.offer
    if offer.quoted_units is None or offer.pays_as_it_goes:
        return
    units = offer.reserved_units or sized.units
    if units is not None and units != offer.quoted_units:
        yield Check.conditional(
            f"The quote is for {counted(offer.quoted_units, 'unit')}, and the order is for {units:,}.",
            f"Ask for a new quote for {counted(units, 'unit')}.",
            "vendor",
            name="quantity",
        )
