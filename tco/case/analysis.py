"""How far to question a result: the simulation, and named scenarios."""

from typing import Annotated

from pydantic import Field

from tco.case.finance import PriceChange
from tco.records import About, Entered, Key, Share, Wording, advanced, optional

MAX_DRAWS = 100_000
Factor = Annotated[float, Field(ge=0.01, le=100)]
Width = Annotated[Share, Field(le=0.9)]


class Widths(Entered):
    """How far either way an input with no range of its own may be off, by its grade."""

    measured: Width = optional("Measured", "share", default=0.03)
    independent: Width = optional("Independent", "share", default=0.07)
    quoted: Width = optional("Quoted", "share", default=0.02)
    vendor_claim: Width = optional("Vendor claim", "share", default=0.15)
    estimated: Width = optional("Estimated", "share", default=0.2)
    assumed: Width = optional("Assumed", "share", default=0.3)


class WhatIf(Entered):
    demand: Factor | None = optional("Demand", "times", "0.5 halves it.")
    energy_price: Factor | None = optional("Power price", "times")
    exchange_rates: Factor | None = optional(
        "Cost of other currencies", "times", "1.25 is your own falling by a fifth."
    )
    resale: float | None = optional("Resale value", "times", "0 is none at all.", ge=0, le=1)
    discount_rate: Share | None = optional("Discount rate", "share")
    price_change: PriceChange | None = optional("Yearly change in market prices", "share")
    discounts: dict[Key, Share] = optional("Discount on all of an offer's prices", "share", default={})


class Scenario(WhatIf):
    name: Annotated[Wording, About("Name")]
    months_late: int | None = optional(
        "Deliveries slip by", "months", "Not for what is bought on demand.", ge=1, le=60
    )
    resized: bool = optional(
        "Known before ordering", help="Each fleet is sized again. Otherwise the order stands.", default=False
    )


class Analysis(Entered):
    draws: int = optional("Draws", help="0 turns the simulation off.", default=2000, ge=0, le=MAX_DRAWS)
    seed: int = optional("Seed", help="The same seed gives the same draws.", default=1, ge=0, lt=2**63)
    widths: Widths = advanced("Range either way, by grade", default=Widths())
    scenarios: tuple[Scenario, ...] = optional(
        "Scenarios", help="Leave it empty for the usual seven.", default=(), max_length=10
    )
