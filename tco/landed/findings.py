"""What an option stores about crossing a border. Amounts are names in `Option.figures`."""

import datetime
from typing import Literal

from tco.case.tariffs import Mark
from tco.records import Record
from tco.results import State

Basis = Literal["imported", "duty_paid", "domestic", "unstated", "in_lines", "abroad", "local"]
SETTLED: tuple[Basis, ...] = ("duty_paid", "domestic", "in_lines", "local")
"""The buyer pays nothing at its own country's border. A local invoice may still bear taxes."""


class ChargeLine(Record):
    name: str
    figure: str
    """Names the amount. With `_base`, `_rate` or `_credit` after it, it names those, where they exist."""
    mark: Mark
    source: str
    unconfirmed: str | None = None


class Landed(Record):
    basis: Basis
    country: str | None
    day: datetime.date
    """Whose rules apply to the first order or invoice."""
    charges: tuple[ChargeLine, ...] = ()
    gaps: tuple[str, ...] = ()
    """What is missing, so that the amounts are "at least"."""


class Destination(Record):
    country: str
    own: bool
    """The option's own country."""
    indicative: bool
    """The quoted price stands in for a customs value that the quote does not give."""
    gaps: tuple[str, ...]
    unconfirmed: tuple[str, ...]
    """The charges with something unconfirmed."""
    export_state: State
    export_outcome: str
    export_reason: str
    customs_days: int | None
    export_status: str | None = None
    licence_days: int | None = 0
    """What a licence adds to the lead time. None where one may be needed and its wait is not known."""

    def figure(self, name: str) -> str:
        return f"in_{self.country.lower()}_{name}"


class Destinations(Record):
    countries: tuple[Destination, ...]
