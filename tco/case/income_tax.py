"""The buyer's income tax, for the after-tax view."""

import math
from typing import Annotated, Literal

from pydantic import Field

from tco.case.sourced import Sourced
from tco.numbers import number
from tco.records import About, Share, refuse, rule
from tco.words import say

MACRS_YEARS = (3, 5, 7, 10)


class Allowance(Sourced):
    share: Annotated[Share, About("Share written off", "share")]


class IncomeTax(Sourced):
    rate: Annotated[Share, About("Income tax rate", "share")]
    depreciation: Annotated[Literal["straight_line", "macrs", "custom"], About("Depreciation")] = (
        "straight_line"
    )
    years: Annotated[int, Field(ge=1, le=20), About("Depreciated over", "years")] = 5
    schedule: Annotated[
        tuple[Allowance, ...], Field(max_length=20), About("Custom depreciation", help="One row a year.")
    ] = ()

    @rule
    def _complete(self) -> None:
        if self.depreciation == "macrs" and self.years not in MACRS_YEARS:
            raise refuse(say("MACRS takes 3, 5, 7 or 10 years. Computers take 5."), "years")
        if self.depreciation != "custom" and self.schedule:
            raise refuse(say("Applies only to custom depreciation."), "schedule")
        total = math.fsum(year.share for year in self.schedule)
        if self.depreciation == "custom" and abs(total - 1) > 1e-9:
            raise refuse(
                say("The shares add up to {0}%. They must add up to 100%.", number(total * 100, 6)),
                "schedule",
            )
