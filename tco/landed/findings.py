"""What an option stores about crossing a border. Amounts are names in `Option.figures`."""

import datetime
from typing import Literal

from tco.case.tariffs import Mark
from tco.checks import State
from tco.figures import TaxFigure
from tco.records import Record
from tco.words import Said

Total = Literal["price", "cash", "cost"]
Basis = Literal["imported", "duty_paid", "domestic", "unstated", "in_lines", "abroad", "local"]
SETTLED: tuple[Basis, ...] = ("duty_paid", "domestic", "in_lines", "local")
"""The buyer pays nothing at its own country's border. A local invoice may still bear taxes."""


class ChargeLine(Record):
    name: Said
    figure: TaxFigure
    """Names the amount."""
    mark: Mark
    source: Said
    unconfirmed: Said | None = None

    def figure_of(self, part: Literal["base", "rate", "credit"]) -> TaxFigure:
        """A fee has no base and no rate, and a charge that is not recovered has no credit."""
        return TaxFigure(f"{self.figure}_{part}")


class Landed(Record):
    basis: Basis
    country: str | None
    day: datetime.date
    """Whose rules apply to the first order or invoice."""
    charges: tuple[ChargeLine, ...] = ()
    gaps: tuple[Said, ...] = ()
    """What is missing, so that the amounts are "at least"."""


class Destination(Record):
    country: str
    own: bool
    """The option's own country."""
    indicative: bool
    """The quoted price stands in for a customs value that the quote does not give."""
    gaps: tuple[Said, ...]
    unconfirmed: tuple[Said, ...]
    """The charges with something unconfirmed."""
    export_state: State
    export_outcome: str
    export_reason: Said
    customs_days: int | None
    export_status: str | None = None
    licence_days: int | None = 0
    """What a licence adds to the lead time. None where one may be needed and its wait is not known."""

    def figure(self, name: Total) -> TaxFigure:
        return TaxFigure(f"in_{self.country.lower()}_{name}")


class Destinations(Record):
    countries: tuple[Destination, ...]
