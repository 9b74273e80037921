"""The sheet for a vendor. It never sees a result, so it cannot leak one."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from core import audit
from core.models import User
from procurement.models import Evaluation
from procurement.records import access
from reports.workbook.styles import Book
from tco import numbers
from tco.case.rfp import Day
from tco.case.sourced import Currency, Money, Positive
from tco.numbers import exact_price
from tco.problems import BadInput
from tco.records import About, Entered, Key, LongText, Share, Text, refuse
from tco.words import say

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class PriceTarget(Entered):
    item: Annotated[Text, About("Item")]
    amount: Annotated[Money, About("Target price")]
    currency: Annotated[Currency, About("Currency")]


class VendorTargets(Entered):
    offer: Annotated[Key, About("Offer")]
    prices: Annotated[tuple[PriceTarget, ...], Field(max_length=50), About("Target prices")] = ()
    discount: Annotated[Share | None, About("Discount on all prices", "share")] = None
    faster_by: Annotated[Positive | None, About("More throughput", "share")] = None
    delivery: Annotated[Day | None, About("Delivery by")] = None
    note: Annotated[LongText | None, About("Message")] = None

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not (self.prices or self.discount or self.faster_by or self.delivery):
            raise refuse(say("Give at least one target."), "discount")
        return self


def vendor_sheet(actor: User, evaluation: Evaluation, data: object) -> tuple[bytes, str]:
    """The file and its name."""
    access.require(actor, evaluation.rfp, *access.EDITORS)
    targets, case = VendorTargets.load(data), evaluation.case()
    offer = next((offer for offer in case.offers if offer.id == targets.offer), None)
    if offer is None:
        raise BadInput("offer", say("This evaluation has no offer {0}.", targets.offer))
    rows = [("RFP", case.rfp.title), (say("Vendor"), offer.vendor)]
    rows += [(price.item, price.currency + " " + exact_price(price.amount)) for price in targets.prices]
    for field in ("discount", "faster_by", "delivery", "note"):
        if value := getattr(targets, field):
            text = numbers.number(value * 100, 12) + "%" if isinstance(value, float) else str(value)
            rows.append((targets.about(field).label, text))
    with Book() as book:
        sheet = book.table(
            say("Targets"), [(say("Item"), 40), (say("Our target"), 50), (say("Your answer"), 40)]
        )
        for number, row in enumerate(rows, 1):
            sheet.texts(number, 0, *row, look="wrapped")
    audit.record(actor, "targets.exported", evaluation.rfp.scope, evaluation, after=targets.dump())
    return book.stream.getvalue(), f"targets-{offer.id}.xlsx"
