"""What the buyer may spend in each fiscal year."""

from typing import Annotated

from pydantic import Field

from tco.case.sourced import NonNegative
from tco.records import About, Entered, refuse, repeated, rule
from tco.words import say


class BudgetYear(Entered):
    year: Annotated[int, Field(ge=2000, le=2250), About("Fiscal year", help="The year in which it ends.")]
    capex: Annotated[NonNegative | None, About("Capex", "{currency}")] = None
    opex: Annotated[NonNegative | None, About("Opex", "{currency}")] = None


class Budget(Entered):
    first_month: Annotated[
        int, Field(ge=1, le=12), About("First month of the fiscal year", help="1 is January.")
    ] = 1
    years: Annotated[tuple[BudgetYear, ...], Field(max_length=30), About("Budget by year")] = ()

    @rule
    def _each_year_once(self) -> None:
        if index := repeated(years := [entry.year for entry in self.years]):
            raise refuse(
                say("{0} is listed twice. Keep one row for it.", years[index]), f"years.{index}.year"
            )
