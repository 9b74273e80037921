"""How far to question a result: the simulation, and named scenarios."""

from typing import Annotated

from pydantic import Field

from tco.records import About, Entered, Key, Share, Wording

MAX_DRAWS = 100_000
Factor = Annotated[float, Field(ge=0.01, le=100)]
Width = Annotated[Share, Field(le=0.9)]


class Widths(Entered):
    """How far either way an input with no range of its own may be off, by its grade."""

    measured: Annotated[Width, About("Measured", "share")] = 0.03
    independent: Annotated[Width, About("Independent", "share")] = 0.07
    quoted: Annotated[Width, About("Quoted", "share")] = 0.02
    vendor_claim: Annotated[Width, About("Vendor claim", "share")] = 0.15
    estimated: Annotated[Width, About("Estimated", "share")] = 0.2
    assumed: Annotated[Width, About("Assumed", "share")] = 0.3


class WhatIf(Entered):
    demand: Annotated[Factor | None, About("Demand", "times", "0.5 halves it.")] = None
    energy_price: Annotated[Factor | None, About("Power price", "times")] = None
    exchange_rates: Annotated[
        Factor | None, About("Cost of other currencies", "times", "1.25 is your own falling by a fifth.")
    ] = None
    resale: Annotated[
        Annotated[float, Field(ge=0, le=1)] | None, About("Resale value", "times", "0 is none at all.")
    ] = None
    discount_rate: Annotated[Share | None, About("Discount rate", "share")] = None
    discounts: Annotated[dict[Key, Share], About("Discount on all of an offer's prices", "share")] = {}


class Scenario(WhatIf):
    name: Annotated[Wording, About("Name")]
    months_late: Annotated[
        Annotated[int, Field(ge=1, le=60)] | None,
        About("Deliveries slip by", "months", "Not for what is bought on demand."),
    ] = None
    resized: Annotated[
        bool, About("Known before ordering", help="Each fleet is sized again. Otherwise the order stands.")
    ] = False


class Analysis(Entered):
    draws: Annotated[int, Field(ge=0, le=MAX_DRAWS), About("Draws", help="0 turns the simulation off.")] = (
        2000
    )
    seed: Annotated[int, Field(ge=0, lt=2**63), About("Seed", help="The same seed gives the same draws.")] = 1
    widths: Annotated[Widths, About("Range either way, by grade", advanced=True)] = Widths()
    scenarios: Annotated[
        tuple[Scenario, ...],
        Field(max_length=10),
        About("Scenarios", help="Leave it empty for the usual five."),
    ] = ()
