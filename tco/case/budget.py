"""What the buyer may spend in each fiscal year."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tco.case.sourced import NonNegative
from tco.records import About, Entered, refuse


class BudgetYear(Entered):
    year: Annotated[int, Field(ge=2000, le=2250), About("Fiscal year", help="The year in which it ends.")]
    capex: Annotated[NonNegative | None, About("Capex", "{currency}")] = None
    opex: Annotated[NonNegative | None, About("Opex", "{currency}")] = None


class Budget(Entered):
    first_month: Annotated[
        int, Field(ge=1, le=12), About("First month of the fiscal year", help="1 is January.")
    ] = 1
    years: Annotated[tuple[BudgetYear, ...], Field(max_length=30), About("Budget by year")] = ()

    @model_validator(mode="after")
    def _each_year_once(self) -> Self:
        for index, entry in enumerate(self.years):
            if any(other.year == entry.year for other in self.years[:index]):
                raise refuse(f"{entry.year} is listed twice. Keep one row for it.", f"years.{index}.year")
        return self
