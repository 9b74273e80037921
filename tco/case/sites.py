"""A place where bought hardware could run."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from tco.case.sourced import Country, Currency, NonNegative, Sourced
from tco.records import About, Key, Text, refuse

Cooling = Literal["air", "liquid"]


def _pue(value: float) -> float:
    if value < 1:
        raise refuse(f"A PUE is the site's power divided by the IT power, so it is 1 or more, not {value:g}.")
    if value > 5:
        raise refuse(f"A PUE of {value:g} is past any real site's. Write it as a ratio, such as 1.4.")
    return value


class Site(Sourced):
    id: Annotated[Key, About("Short name", help="Such as qro. It names the site in reports.")]
    name: Annotated[Text | None, About("Full name")] = None
    country: Annotated[Country, About("Country", help="Two letters, such as MX.")]
    power_kw: Annotated[NonNegative | None, About("Contracted IT power", "kW")] = None
    rack_kw: Annotated[NonNegative | None, About("Power per rack", "kW")] = None
    cooling: Annotated[tuple[Cooling, ...] | None, About("Cooling available")] = None
    pue: Annotated[
        Annotated[float, AfterValidator(_pue)] | None,
        About("PUE", help="The site's total power divided by its IT power, such as 1.4."),
    ] = None
    energy_price: Annotated[NonNegative | None, About("Energy price", "{currency}/kWh")] = None
    colo_price: Annotated[
        NonNegative | None,
        About("Colocation price", "{currency}/kW/month", "Per rated kW. Write 0 if space costs you nothing."),
    ] = None
    currency: Annotated[
        Currency | None, About("Currency of these prices", help="The RFP's, unless given.", advanced=True)
    ] = None
