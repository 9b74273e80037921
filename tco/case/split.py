"""Limits on an award that may be split between offers."""

from typing import Annotated

from pydantic import Field

from tco.case.sourced import NonNegative, PositiveShare
from tco.records import About, Entered, Text


class VendorCost(Entered):
    vendor: Annotated[Text, About("Vendor", help="As its offers name it.")]
    amount: Annotated[NonNegative, About("One-off cost", "{currency}", "Such as onboarding and audits.")]


class SplitTerms(Entered):
    max_vendor_share: Annotated[
        PositiveShare | None,
        About(
            "Largest share for one vendor", "share", "Of each workload's demand. A training job is not split."
        ),
    ] = None
    max_present_cost: Annotated[NonNegative | None, About("Budget for the present cost", "{currency}")] = None
    max_capital: Annotated[NonNegative | None, About("Budget for capex", "{currency}")] = None
    vendor_costs: Annotated[
        tuple[VendorCost, ...], Field(max_length=500), About("One-off costs of taking a vendor on")
    ] = ()
