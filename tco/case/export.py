"""What export rules ask about an offer, and what legal has decided."""

import datetime
import unicodedata
from typing import Annotated, Literal

from pydantic import Field

from tco.case.export_rules import Eccn, EndUse, RulePack
from tco.case.rfp import Day
from tco.case.screening import Screening
from tco.case.sourced import AtLeastOne, Countries, Country, NonNegative, Positive, Sourced
from tco.records import About, Entered, LongText, Record, Text, optional, refuse, rule
from tco.words import say

PartyRole = Literal["vendor", "reseller", "consignee", "end_user", "parent", "forwarder", "other"]


_ROLE = say("The consignee is the ultimate one. List the vendor only to give its country or parent.")


class Party(Entered):
    role: Annotated[PartyRole, About("Role", help=_ROLE)]
    name: Annotated[Text, About("Legal name")]
    country: Country | None = optional("Headquarters country")
    parent: Text | None = optional("Ultimate parent")
    parent_country: Country | None = optional(
        "Country of the ultimate parent", help="Its own, if it has no parent."
    )


class ExportTerms(Sourced):
    part_number: Text | None = optional("Part number", help="The catalog may hold its ECCN and TPP.")
    eccn: Eccn | None = optional("ECCN", help="The vendor's export classification, such as 4A090.a.")
    tpp: Positive | None = optional(
        "TPP of one accelerator", help="Total processing performance, as the vendor files it."
    )
    performance_density: Positive | None = optional("Performance density", "TPP/mm²")
    datacentre: bool = optional("Designed or marketed for data centres?", default=True)
    parties: tuple[Party, ...] = optional(
        "Parties",
        help="Besides the buyer: resellers, the consignee, end users and their parents.",
        default=(),
        max_length=30,
    )
    end_use: EndUse | None = optional("End use", help="Legal cannot clear the offer without it.")
    ship_date: Day | None = optional("Ship date", help="The delivery date, unless given.")
    remote_access_countries: Countries = optional(
        "Remote access",
        help="Where anyone who will use it from afar is located or headquartered.",
        default=(),
    )
    d5_customer_aggregate_tpp: NonNegative | None = optional(
        "Capacity given to customers from Country Group D:5 or Macau",
        "TPP",
        "At the data centre and its linked sites, added together. 0 if there are none.",
    )
    customer_checks_shown: bool | None = optional("Has the data centre shown how it checks its customers?")
    files_743_10_reports: bool | None = optional(
        "Will the shipper file monthly reports?", help="Under 15 CFR 743.10, for a US-parented buyer."
    )
    shipped_from_us: bool | None = optional("Shipped from the United States?")
    certifications_made: bool | None = optional(
        "Certifications made?", help="Those of 15 CFR 742.6(b)(10)(iii), for China or Macau."
    )
    approved_entity: bool | None = optional(
        "Is the recipient an approved entity?", help="For the United Arab Emirates."
    )
    vendor_notice: bool | None = optional(
        "Under a licence letter to the vendor?", help="As the H20 and MI308 are."
    )


class ExportFacts(RulePack):
    """The rules of every date, and the classifications of the parts on offer."""


class Ruling(Entered):
    decision: Annotated[Literal["cleared", "conditions", "blocked"], About("Decision")]
    reasons: Annotated[LongText, About("Reasons", help="Everyone in this RFP can read them.")]
    conditions: LongText | None = optional("Conditions", help="What must be true before an order.")
    authorisation: Text | None = optional(
        "Authorisation relied on", help="To clear without a granted licence where one is flagged."
    )
    valid_until: Day | None = optional("Valid until", help="It reopens after this day.")

    @rule
    def _conditions_suit(self) -> None:
        if self.decision == "conditions" and not self.conditions:
            raise refuse(say("Say what the conditions are."), "conditions")
        if self.decision != "conditions" and self.conditions:
            raise refuse(say("Remove the conditions, or choose the decision that sets them."), "conditions")


class Determination(Record):
    offer: str
    place: str | None = None
    ruling: Ruling
    by: Text
    on: datetime.date
    basis: str
    """A digest of the offer and its rules, which stands in where no grounds were kept."""
    grounds: dict[str, str] | None = None
    """The facts and the effects of rules that it answers."""
    licences: tuple[str, ...] = ()
    """The numbers of those that it relies on."""
    reopened: str = ""
    """Why it no longer stands."""


class Licence(Entered):
    country: Annotated[Country, About("Destination")]
    status: Annotated[Literal["applied", "granted", "refused"], About("Status")]
    number: Text | None = optional("Application or licence number")
    applied_on: Day | None = optional("Applied on")
    expected_wait_days: Annotated[int, Field(ge=0, le=3650)] | None = optional(
        "Expected wait", "days", "From the application. What runs past the ship date delays delivery."
    )
    decided_on: Day | None = optional("Granted or refused on")
    quantity: AtLeastOne | None = optional("Quantity", "accelerators")
    conditions: LongText | None = optional("Conditions")
    expires: Day | None = optional("Last valid day")

    @rule
    def _complete(self) -> None:
        for field in ("number", "quantity", "expires") if self.status == "granted" else ():
            if getattr(self, field) is None:
                raise refuse(say("Required for a granted licence."), field)
        if self.expected_wait_days is not None and self.applied_on is None:
            raise refuse(
                say("Give the day that the wait counts from. It may be a planned one."), "applied_on"
            )

    @property
    def expected_on(self) -> datetime.date | None:
        if self.status != "applied" or self.applied_on is None or self.expected_wait_days is None:
            return None
        return self.applied_on + datetime.timedelta(self.expected_wait_days)

    def valid_on(self, day: datetime.date) -> bool:
        return self.status == "granted" and self.expires is not None and day <= self.expires

    def stage_on(self, day: datetime.date) -> str:
        return "expired" if self.status == "granted" and not self.valid_on(day) else self.status

    @property
    def key(self) -> str:
        """The number, however it was spaced or capitalised. Empty without one."""
        return licence_key(self.number or "")


def licence_key(number: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", number).casefold()))


class HeldLicence(Licence):
    drawn: int = optional("Drawn by the awards of other RFPs", "accelerators", default=0, ge=0)

    @property
    def left(self) -> int:
        return max(0, (self.quantity or 0) - self.drawn)


class Attestation(Entered):
    end_user: Annotated[Text, About("End user")]
    signed_by: Annotated[Text, About("Signed by", help="Name and title.")]
    signed_on: Annotated[Day, About("Signed on")]
    valid_until: Day | None = optional("Valid until")


class Legal(Record):
    screening: Screening | None = None
    determinations: tuple[Determination, ...] = ()
    """The latest for each offer and place."""
    licences: dict[str, tuple[HeldLicence, ...]] = {}
    """By offer."""
    attestations: dict[str, tuple[Attestation, ...]] = {}

    def licences_for(self, offer: str, country: str | None) -> list[HeldLicence]:
        """A number is one licence however often a case file lists it, and its last decision holds."""
        held = [each for each in self.licences.get(offer, ()) if each.country == country]
        held.sort(key=lambda each: each.status != "applied")
        return list({each.key or index: each for index, each in enumerate(held)}.values())
