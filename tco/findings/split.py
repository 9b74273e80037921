"""What the search for a split award stores."""

from collections import Counter

from tco.checks import Gate
from tco.names import CostCategory, GateName
from tco.records import Record
from tco.words import Said


class Spend(Record):
    capex: float = 0
    opex: float = 0
    refunds: float = 0
    """Such as a rebate. Like resale it is negative, and frees no budget."""
    resale: float = 0


class Share(Record):
    offer: str
    vendor: str
    workload: str
    site: str | None
    units: int | None
    share: float
    """Of the workload's demand."""
    could_carry: float
    present_cost: float
    """Its offer's per-order lines are in one of its lots."""
    categories: dict[CostCategory, float] = {}
    """Its present cost, where it shares an order with another lot. Otherwise its option has them."""
    spend: dict[int, Spend] = {}
    """By fiscal year."""
    gates: dict[GateName, Gate]
    """At this size."""
    committed: float | None = None
    """The cash that signing makes due, whatever is used."""
    shared: bool = False
    """On one fleet with the other such lots. The first of them holds its units and its spend."""

    @property
    def key(self) -> tuple[str, str, str | None]:
        return self.workload, self.offer, self.site


class Mix(Record):
    lots: tuple[Share, ...] = ()
    """Empty when there is no such award."""
    vendor_costs: float = 0
    gap: float = 0
    conflict: tuple[Said, ...] = ()
    out_of_time: bool = False

    @property
    def present_cost(self) -> float | None:
        return sum(lot.present_cost for lot in self.lots) + self.vendor_costs if self.lots else None

    @property
    def committed(self) -> float | None:
        amounts = [lot.committed for lot in self.lots if lot.committed is not None]
        return sum(amounts) if len(amounts) == len(self.lots) else None

    @property
    def spend(self) -> dict[int, Spend]:
        """By fiscal year. Vendors are taken on in the first."""
        years = sorted({year for lot in self.lots for year in lot.spend})
        sums = {year: Counter({"opex": self.vendor_costs * (year == years[0])}) for year in years}
        for lot in self.lots:
            for year, spend in lot.spend.items():
                sums[year].update(dict(spend))
        return {year: Spend(**each) for year, each in sums.items()}

    @property
    def vendors(self) -> list[str]:
        return list(dict.fromkeys(lot.vendor for lot in self.lots))

    def survives(self, lost_vendor: str, workload: str) -> float:
        others = (lot for lot in self.lots if lot.workload == workload and lot.vendor != lost_vendor)
        return min(1, sum(lot.could_carry for lot in others))


class Split(Record):
    cheapest: Mix
    single: Mix
    """Everything from one vendor."""
    dual: Mix
    dual_share: float
    """The most that one vendor has of a workload in `dual`."""
    unserved: tuple[str, ...] = ()
    """Workloads that no offer is eligible for, which the mixes leave out."""
    second_source_price: float | None = None
