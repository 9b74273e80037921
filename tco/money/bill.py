"""What a source of costs is given, and what it gives back."""

from dataclasses import dataclass, field

from tco.expression import Expr, step
from tco.fleet import Fleet, Load
from tco.money.months import SOURCE, Months
from tco.situation import Notes, Situation


@dataclass(frozen=True)
class Cost:
    category: str
    monthly: Expr
    """A row, in the RFP's currency, not discounted."""


@dataclass(frozen=True)
class Bill:
    situation: Situation
    fleet: Fleet
    load: Load
    months: Months
    notes: Notes = field(default_factory=Notes)

    def cost(self, category: str, label: str, monthly: Expr, source: str = SOURCE) -> Cost:
        return Cost(category, step(label, monthly, self.situation.currency, source))
