"""What people state about a contract."""

import datetime
import re
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tco.case.rfp import Day
from tco.case.sourced import AtLeastOne, Currency, NonNegative, Positive, PositiveShare
from tco.records import (
    About,
    Entered,
    Key,
    LongText,
    Record,
    Share,
    Text,
    advanced,
    hidden,
    optional,
    refuse,
    rule,
)
from tco.words import cause_of, say

Head = Literal["vendor", "energy", "facility", "staff", "border"]
HEADS: dict[Head, str] = {
    "vendor": say("Vendor"),
    "energy": say("Power and cooling"),
    "facility": say("Facility"),
    "staff": say("Engineering"),
    "border": say("Freight and customs"),
}
"""Who sends the bill."""


def month_of(text: str) -> str:
    found = re.fullmatch(r"(2[01]\d\d)[-/](0?[1-9]|1[0-2])(?:[-/]\d\d?(?:[ T].*)?)?", text.strip(), re.ASCII)
    if not found:
        raise ValueError(say("Write the month as 2027-03."))
    return f"{found[1]}-{int(found[2]):02}"


def _month(text: str) -> str:
    try:
        return month_of(text)
    except ValueError as error:
        raise refuse(cause_of(error)) from None


def _clock(text: str) -> str:
    if not re.fullmatch(r"([01]?\d|2[0-3]):[0-5]\d", text, re.ASCII):
        raise refuse(say("Write the time as 14:30."))
    return text.zfill(5)


Month = Annotated[str, AfterValidator(_month)]
Amount = Annotated[Decimal, Field(gt=-(10**15), lt=10**15)]
Count = Annotated[float, Field(ge=0, le=1e20)]


class CreditTier(Entered):
    below: Annotated[PositiveShare, About("Availability under", "share")]
    credit: Annotated[PositiveShare, About("Credit", "share", "Of the month's bill.")]


class Terms(Entered):
    """What the signed paper says beyond the award."""

    start: Day | None = optional("Service starts", help="The RFP's date, unless given.")
    delivery: Day | None = optional("Delivery date")
    acceptance_days: int = optional("Time to accept", "days", default=30, ge=0, le=730)
    tolerance: Share = optional("Tolerance at acceptance", "share", default=0.05)
    notice_days: int | None = optional("Notice before the end", "days", ge=0, le=1825)
    warranty_ends: Day | None = optional("Warranty ends")
    licence_ends: Day | None = optional("Software licence ends")
    accepted: Day | None = advanced("Accepted on", help="For a contract that was signed elsewhere.")
    credits: tuple[CreditTier, ...] = optional("Service credits", default=(), max_length=10)
    claim_days: int | None = optional("Time to claim a credit", "days", "From the month's end.", ge=0, le=730)
    accounts: Text | None = optional("Billing accounts", help="With commas between. * takes the whole bill.")
    tags: Text | None = optional("Billing tags", help="Such as team=ml. A row needs one of them.")
    models: Text | None = advanced(
        "Other names of the models",
        help="As your servers give them, such as prod, or prod=WORKLOAD. With commas between.",
    )

    @property
    def named_models(self) -> dict[str, str]:
        """The workload by the name in lower case. It is blank where none is given."""
        pairs = (each.partition("=") for each in (self.models or "").split(","))
        return {name.strip().casefold(): workload.strip() for name, _, workload in pairs if name.strip()}

    @rule
    def _tags_have_values(self) -> None:
        if self.tags and not all("=" in tag for tag in self.tags.split(",")):
            raise refuse(say("Such as team=ml. A row needs one of them."), "tags")


class Work(Entered):
    """Of one workload in one month."""

    output_tokens: Count | None = optional("Tokens generated", "tokens")
    accepted_tokens: Count | None = advanced("Accepted tokens", "tokens", "If you count them yourself.")
    input_tokens: Count | None = advanced("Input tokens", "tokens")
    requests: Count | None = advanced("Requests")
    completed: Count | None = optional("Completed runs or jobs")
    in_time_share: Share | None = optional("Share of tokens in time", "share")
    quality_pass_rate: Share | None = optional("Quality pass rate", "share")
    speed: Positive | None = advanced(
        "Measured speed", help="Tokens a second for each accelerator, or hours for a batch job."
    )
    counts: dict[str, float] = hidden("Counters", default={})
    hours: NonNegative | None = hidden("Time covered", "hours")
    """None for the whole month."""

    @rule
    def _accepted_were_generated(self) -> None:
        if self.output_tokens is not None and (self.accepted_tokens or 0) > self.output_tokens:
            raise refuse(say("Cannot be more than the tokens generated."), "accepted_tokens")


class BilledLine(Record):
    item: str
    unit: str
    quantity: Decimal
    cost: Decimal


class Cost(Record):
    """Of one head in one month, in one currency."""

    amount: Amount
    currency: str
    rate: float | None = None
    """Into the RFP's currency."""
    part_month: bool = False
    lines: tuple[BilledLine, ...] = ()


class Sending(Entered):
    """What files may not say."""

    month: Month | None = optional("Month", help="Such as 2027-03. For invoices, and scrapes with no times.")
    workload: Key | None = optional("Workload")
    head: Head = advanced("Billed by", default="vendor")
    rate: Positive | None = advanced("Exchange rate", help="The RFP's currency for one unit of this one.")
    whole: bool = advanced("The files cover their months in full", default=False)


class Typed(Entered):
    month: Annotated[Month, About("Month", help="Such as 2027-03.")]
    vendor: Amount | None = optional("Vendor's bill")
    energy: Amount | None = optional("Energy bill")
    facility: Amount | None = advanced("Colocation bill")
    staff: Amount | None = advanced("Engineering")
    border: Amount | None = advanced("Freight and customs")
    currency: Currency | None = advanced("Currency", help="The RFP's, unless given.")
    rate: Positive | None = advanced("Exchange rate", help="The RFP's currency for one unit of this one.")
    workload: Key | None = optional("Workload")
    work: Work | None = optional("Work done")


class Outage(Entered):
    day: Annotated[Day, About("Date")]
    time: Annotated[str, AfterValidator(_clock), About("Start", help="In UTC, such as 14:30.")]
    minutes: Annotated[float, Field(gt=0, le=527_040), About("Length", "minutes")]
    share: PositiveShare = optional("Share of the service that was down", "share", default=1)
    ticket: Text | None = optional("Vendor's ticket")

    @property
    def span(self) -> tuple[datetime.datetime, datetime.datetime]:
        start = datetime.datetime.combine(self.day, datetime.time.fromisoformat(self.time))
        return start, start + datetime.timedelta(minutes=self.minutes)


class Testing(Entered):
    workload: Key | None = optional("Workload")
    accelerator: Text | None = optional("Accelerator", help="If the file does not say.")
    accelerator_count: AtLeastOne | None = optional(
        "Accelerators in one replica", help="If the file does not say."
    )
    quality_pass_rate: PositiveShare | None = optional("Quality pass rate", "share")
    speed: Positive | None = advanced(
        "Measured speed", help="Tokens a second for each accelerator, or hours for a batch job."
    )


Outcome = Literal["accepted", "shortfall", "rejected"]
OUTCOMES: dict[str, str] = {
    "accepted": say("Accepted"),
    "shortfall": say("Accepted with a shortfall"),
    "rejected": say("Rejected"),
}


class Signing(Entered):
    outcome: Annotated[Outcome, About("Outcome")]
    comment: LongText | None = optional("Comment")
    test: int | None = hidden("Latest test")
    """The one that the signer saw."""
