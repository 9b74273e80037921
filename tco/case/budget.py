"""What the buyer may spend in each fiscal year."""

from typing import Annotated

from pydantic import Field

from tco.case.sourced import NonNegative
from tco.records import About, Entered, optional, refuse, repeated, rule
from tco.words import say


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
