"""Limits on an award that may be split between offers."""

from typing import Annotated

from tco.case.sourced import NonNegative, PositiveShare
from tco.records import About, Entered, Text, optional


class VendorCost(Entered):
    vendor: Annotated[Text, About("Vendor", help="As its offers name it.")]
    amount: Annotated[NonNegative, About("One-off cost", "{currency}", "Such as onboarding and audits.")]


class SplitTerms(Entered):
    max_vendor_share: PositiveShare | None = optional(
        "Largest share for one vendor", "share", "Of each workload's demand. A training job is not split."
    )
    max_present_cost: NonNegative | None = optional("Budget for the present cost", "{currency}")
    max_capital: NonNegative | None = optional("Budget for capex", "{currency}")
    vendor_costs: tuple[VendorCost, ...] = optional(
        "One-off costs of taking a vendor on", default=(), max_length=500
    )
