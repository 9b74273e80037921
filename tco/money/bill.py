"""What a source of costs is given, and what it gives back."""

from dataclasses import dataclass, field

from tco.expression import Expr, step
from tco.fleet import Fleet, Load
from tco.money.market import price_level
from tco.money.months import SOURCE, Months
from tco.money.orders import Orders
from tco.names import CostCategory
from tco.situation import Notes, Situation


@dataclass(frozen=True)
class Cost:
    category: CostCategory
    monthly: Expr
    """A row, in the RFP's currency, not discounted."""
    capital: bool = False
    """Buys an asset, so it is depreciated and not expensed."""

    def __post_init__(self) -> None:
        CostCategory(self.category)  # Raises for any other, which would drop out of every total.


@dataclass(frozen=True)
class Bill:
    situation: Situation
    fleet: Fleet
    load: Load
    """What the fleet does itself. Its busy share is of `installed_units`."""
    months: Months
    orders: Orders
    demand: Expr
    """The results wanted in each month."""
    notes: Notes = field(default_factory=Notes)
    parts: tuple["Bill", ...] = ()
    """For a fleet of several workloads, one for each. They share its orders and notes."""

    @property
    def works(self) -> tuple["Bill", ...]:
        """For costs that belong to a workload, and not to the order."""
        return self.parts or (self,)

    @property
    def served(self) -> Expr:
        """What the fleet cannot carry is bought at the bridge price, or else leaves the denominator."""
        return self.load.results if self.situation.workload.bridge_price is None else self.demand

    @property
    def installed_units(self) -> Expr:
        """A row when the fleet is bought in phases."""
        return self.orders.installed if self.orders.later else self.fleet.units

    @property
    def price_level(self) -> Expr:
        return price_level(self.situation, self.months)

    @property
    def bridge_price(self) -> Expr | None:
        """A row: what is bought elsewhere is bought at the market's price."""
        price = self.situation.of_workload.maybe("bridge_price")
        return None if price is None else price * self.price_level

    def at_market(self, category: CostCategory, row: Expr) -> Expr:
        """A price that is not locked. Only compute follows its market: staff and licences have their own."""
        return row * self.price_level if category == CostCategory.HARDWARE else row

    def amount(self, label: str, term: Expr, source: str = SOURCE) -> Expr:
        """A step in the RFP's currency."""
        return step(label, term, self.situation.currency, source)

    def cost(
        self, category: CostCategory, label: str, row: Expr, source: str = SOURCE, *, capital: bool = False
    ) -> Cost:
        return Cost(category, self.amount(label, row, source), capital)
