"""The `validity` gate: whether the quote still holds, for this order and at a credible price."""

from collections.abc import Iterator

from tco.checks import Check, Gate
from tco.money.shortfall import is_on_demand
from tco.queries import offer_queries
from tco.sized import SizedOption
from tco.wording import counted

EXPIRY_NOTICE_DAYS = 14


def validity(sized: SizedOption) -> Gate:
    case = sized.situation.case
    queries = offer_queries(sized.situation.offer, case.rfp, case.facts, sized.units)
    return Gate.of([_date(sized), *_quantity(sized), *queries])


def _date(sized: SizedOption) -> Check:
    until, today = sized.situation.offer.valid_until, sized.situation.case.rfp.as_of
    if until is None:
        reason = "The quote does not say how long it is valid."
        return Check(state="unknown", reason=reason, fix="Ask for an expiry date.", owner="vendor")
    if until < today:
        reason = f"The quote expired on {until}, {counted((today - until).days, 'day')} before {today}."
        return Check(state="fail", reason=reason, fix="Ask the vendor to extend it.", owner="vendor")
    if (until - today).days <= EXPIRY_NOTICE_DAYS:
        sized.notes.warnings.append(f"The quote expires on {until}. Order by then, or have it extended.")
    return Check(state="pass", reason=f"The quote is valid until {until}.")


def _quantity(sized: SizedOption) -> Iterator[Check]:
    offer = sized.situation.offer
    if offer.quoted_units is None or (is_on_demand(offer) and not offer.is_reservation):
        return
    units = (offer.contract and offer.contract.reserved_units) or sized.units
    if units is not None and units != offer.quoted_units:
        yield Check(
            name="quantity",
            state="conditional",
            reason=f"The quote is for {counted(offer.quoted_units, 'unit')}, and the order is for {units:,}.",
            fix=f"Ask for a new quote for {counted(units, 'unit')}.",
            owner="vendor",
        )
