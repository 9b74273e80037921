"""The buyer's financial terms: its view of prices, its income tax, and what it may spend in each year."""

from typing import Annotated, Literal

from pydantic import Field

from tco.case.sourced import NonNegative, Sourced
from tco.records import About, Entered, Share, check_shares, optional, refuse, repeated, rule
from tco.words import say

MACRS_YEARS = (3, 5, 7, 10)
STEEPEST_FALL, STEEPEST_RISE = -0.9, 1
PriceChange = Annotated[float, Field(ge=STEEPEST_FALL, le=STEEPEST_RISE)]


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


class BudgetYear(Entered):
    year: Annotated[int, Field(ge=2000, le=2250), About("Fiscal year", help="The year in which it ends.")]
    capex: NonNegative | None = optional("Capex", "{currency}")
    opex: NonNegative | None = optional("Opex", "{currency}")


class Budget(Entered):
    first_month: int = optional(
        "First month of the fiscal year", help="1 is January.", default=1, ge=1, le=12
    )
    years: tuple[BudgetYear, ...] = optional("Budget by year", default=(), max_length=30)

    @rule
    def _each_year_once(self) -> None:
        if index := repeated(years := [entry.year for entry in self.years]):
            raise refuse(
                say("{0} is listed twice. Keep one row for it.", years[index]), f"years.{index}.year"
            )
