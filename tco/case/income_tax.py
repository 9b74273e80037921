"""The buyer's income tax, for the after-tax view."""

from typing import Annotated, Literal

from tco.case.sourced import Sourced
from tco.records import About, Share, check_shares, optional, refuse, rule
from tco.words import say

MACRS_YEARS = (3, 5, 7, 10)


class Allowance(Sourced):
    share: Annotated[Share, About("Share written off", "share")]


class IncomeTax(Sourced):
    rate: Annotated[Share, About("Income tax rate", "share")]
    depreciation: Literal["straight_line", "macrs", "custom"] = optional(
        "Depreciation", default="straight_line"
    )
    years: int = optional("Depreciated over", "years", default=5, ge=1, le=20)
    schedule: tuple[Allowance, ...] = optional(
        "Custom depreciation", help="One row a year.", default=(), max_length=20
    )

    @rule
    def _complete(self) -> None:
        if self.depreciation == "macrs" and self.years not in MACRS_YEARS:
            raise refuse(say("MACRS takes 3, 5, 7 or 10 years. Computers take 5."), "years")
        if self.depreciation != "custom" and self.schedule:
            raise refuse(say("Applies only to custom depreciation."), "schedule")
        if self.depreciation == "custom":
            check_shares((year.share for year in self.schedule), "schedule")
