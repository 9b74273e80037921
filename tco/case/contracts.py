"""Terms that change what a price line comes to, and when it is paid."""

from itertools import pairwise
from typing import Annotated

from pydantic import Field

from tco.case.rfp import MAX_MONTHS
from tco.case.sourced import Currency, Money, NonNegative, Sourced
from tco.records import About, Share, refuse, rule
from tco.words import say

Term = Annotated[int, Field(ge=1, le=MAX_MONTHS)]
Volume = Annotated[int, Field(ge=1, le=10**12)]


class Tier(Sourced):
    first: Annotated[Volume, About("From", help="Units or accelerators; for used hours, hours a month.")]
    last: Annotated[Volume | None, About("To", help="Leave it blank for no upper end.")] = None
    amount: Annotated[Money, About("Amount", "{currency}", roles=("price",))]

    @rule
    def _ordered(self) -> None:
        if self.last is not None and self.last < self.first:
            raise refuse(say("The tier ends at {0}, before it starts at {1}.", self.last, self.first), "last")


class LineTerms(Sourced):
    discount: Annotated[Share | None, About("Discount", "share", "Off the amount and its tiers.")] = None
    tiers: Annotated[
        tuple[Tier, ...],
        Field(max_length=20),
        About("Volume tiers", help="Outside every tier, the line's own amount holds."),
    ] = ()
    graduated: Annotated[
        bool, About("Each tier prices only its own part", help="Otherwise the tier reached prices it all.")
    ] = False
    escalator: Annotated[
        Annotated[float, Field(gt=-1, le=1)] | None,
        About("Yearly price change", "share", "On each anniversary. For a one-off line, on later orders."),
    ] = None
    term_months: Annotated[
        Term | None,
        About(
            "Term",
            "months",
            "The months committed to, or those that a one-off price covers.",
            roles=("structure",),
        ),
    ] = None
    renewal_amount: Annotated[
        Money | None,
        About("Amount after the term", "{currency}", "Needed if the horizon is longer.", roles=("price",)),
    ] = None
    upfront_share: Annotated[
        Share | None, About("Paid up front", "share", "Of everything committed to over the term.")
    ] = None
    committed_hours: Annotated[
        NonNegative | None, About("Take-or-pay hours", "hours/month", "Paid for, used or not.")
    ] = None
    overage_amount: Annotated[
        Money | None,
        About("Amount for each further hour", "{currency}", "The line's, unless given.", roles=("price",)),
    ] = None

    @rule
    def _consistent(self) -> None:
        ordered = sorted(enumerate(self.tiers), key=lambda pair: pair[1].first)
        for (_, lower), (index, upper) in pairwise(ordered):
            if lower.last is None or lower.last >= upper.first:
                raise refuse(
                    say(
                        "Overlaps the tier that starts at {0}. End that one before {1}.",
                        lower.first,
                        upper.first,
                    ),
                    f"tiers.{index}.first",
                )
        if self.renewal_amount is not None and self.term_months is None:
            raise refuse(say("Required with an amount after the term."), "term_months")
        if self.overage_amount is not None and self.committed_hours is None:
            raise refuse(say("Required with an amount for further hours."), "committed_hours")
        if self.tiers and self.committed_hours is not None:
            raise refuse(say("Give volume tiers or take-or-pay hours, not both."), "tiers")

    def check_basis(self, per: str, every: str) -> None:
        if self.tiers and per == "order":
            raise refuse(
                say("Tiers need a count. Price this line per unit or per accelerator."), "terms.tiers"
            )
        if self.committed_hours is not None and every != "used_hour":
            raise refuse(say("Applies only to a line priced by the used hour."), "terms.committed_hours")
        if self.upfront_share is not None and every == "once":
            raise refuse(say("A one-off line follows the offer's payment schedule."), "terms.upfront_share")
        if self.upfront_share is not None and every == "used_hour" and self.committed_hours is None:
            raise refuse(say("Only take-or-pay hours can be paid up front."), "terms.upfront_share")


class Contract(Sourced):
    net_days: Annotated[
        Annotated[int, Field(ge=0, le=180)] | None,
        About(
            "Days to pay",
            "days",
            "30 for net 30. Every price line is paid that much later.",
            roles=("structure",),
        ),
    ] = None
    reserved_units: Annotated[
        Annotated[int, Field(ge=1, le=1_000_000)] | None,
        About("Reserved base", "units", "Load above it is bought on demand, at the used-hour price."),
    ] = None
    egress_price: Annotated[
        NonNegative | None, About("Egress price", "{currency}/GB", "0 if free.", roles=("price",))
    ] = None
    free_egress_gb: Annotated[NonNegative, About("Free egress", "GB/month")] = 0
    currency: Annotated[Currency | None, About("Currency of the egress price")] = None
    useful_life_months: Annotated[
        Annotated[int, Field(ge=6, le=MAX_MONTHS)] | None,
        About(
            "Useful life",
            "months",
            "Hardware, network and storage are bought again when it ends.",
            roles=("structure",),
        ),
    ] = None
    phased: Annotated[bool, About("Buy each year only what that year's demand needs")] = False

    def check_offer(self, kind: str, fixed_units: bool, hardware_every: set[str]) -> None:
        if self.reserved_units and not (kind == "cloud" and {"used_hour"} < hardware_every):
            raise refuse(
                say("Needs a cloud offer with two hardware lines: the reservation and the used-hour price."),
                "contract.reserved_units",
            )
        for field in ("useful_life_months", "phased"):
            if getattr(self, field) and kind != "purchase":
                raise refuse(say("Applies only to a purchase."), f"contract.{field}")
        if self.phased and fixed_units:
            raise refuse(
                say("A fixed quantity is bought at once. Remove it, or the phasing."), "contract.phased"
            )
