"""What every price list reads as."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, ClassVar, Literal, NamedTuple, Self

from formats.base import Reading, abridged
from tco.numbers import fixed
from tco.problems import BadInput
from tco.words import say

Plan = Literal["on_demand", "spot", "reserved"]
MAX_PRICE = Decimal(10**12)
NO_PRICE = say("The list gives no price, which does not mean that it is free.")
_LOWEST_PER_ACCELERATOR_HOUR = {"on_demand": 0.05, "reserved": 0.01, "spot": 0.01}
"""Under a quarter of the lowest on-demand and spot prices in the public lists of Azure, Google and Lambda."""


class Price(NamedTuple):
    """One instance, host included, in one region."""

    instance: str
    accelerator: str | None
    accelerators: float | None
    """A fraction is a share of one accelerator."""
    region: str
    plan: Plan
    per_hour: Decimal | None
    """None when it is unknown. `note` then says why."""
    note: str = ""
    currency: str = "USD"
    term_months: int = 0
    effective: datetime.date | None = None
    """When the provider set this price."""
    until: datetime.date | None = None


@dataclass(frozen=True, kw_only=True)
class PriceList(Reading):
    kind: ClassVar[str] = "price_list"
    provider: str | None
    prices: tuple[Price, ...]
    """Of instances with accelerators only."""
    counts: Mapping[str, Any] = field(default_factory=dict)
    """What the file held, row by row."""

    def facts(self) -> dict[str, Any]:
        return {"provider": self.provider, **self.counts, "prices": list(map(plain_price, self.prices))}

    def lines(self) -> list[str]:
        """The lowest on-demand price of each accelerator."""
        lowest: dict[tuple[str, str], tuple[float, str]] = {}
        for price in self.prices:
            if price.plan == "on_demand" and price.per_hour and price.accelerator and price.accelerators:
                key = price.accelerator, price.currency
                each = float(price.per_hour) / price.accelerators, f"{price.instance}, {price.region}"
                lowest[key] = min(lowest.get(key, each), each)
        unknown = sum(price.per_hour is None for price in self.prices)
        return [
            f"Provider: {self.provider or 'not stated'}. Prices: {len(self.prices)}. Unknown: {unknown}.",
            *(
                f"{name}: from {fixed(each, 2)} {currency} an accelerator-hour on demand ({where})"
                for (name, currency), (each, where) in sorted(lowest.items())
            ),
        ]

    @classmethod
    def joined(cls, folder: str, parts: Mapping[str, Self]) -> Self:
        """Azure answers in pages, which people save one to a file."""
        if len(parts) == 1:
            return super().joined(folder, parts)
        if {part.format for part in parts.values()} != {"azure-retail-prices"}:
            raise BadInput(folder, say("Holds several price lists. Read them one at a time."))
        prices = dict.fromkeys(price for part in parts.values() for price in part.prices)
        return cls(format="azure-retail-prices", provider="Azure", prices=tuple(prices))


def without_placeholders(prices: Iterable[Price], warnings: list[str]) -> tuple[Price, ...]:
    """Lists give a cent for a machine that is not yet on sale, which would win any ranking."""
    checked, instances = list(prices), set()
    for index, price in enumerate(checked):
        lowest = _LOWEST_PER_ACCELERATOR_HOUR[price.plan] * (price.accelerators or 0)
        if price.per_hour and float(price.per_hour) < lowest:
            note = say("Listed at {0}, which is too low to be a real price.", price.per_hour)
            checked[index] = price._replace(per_hour=None, note=note)
            instances.add(f"{price.instance} ({price.accelerator})")
    if instances:
        warnings.append(say("Implausibly low prices are taken as unknown: {0}.", abridged(sorted(instances))))
    return tuple(checked)


def plain_price(price: Price) -> dict[str, Any]:
    """As JSON, with the amount and the dates as text."""
    return {
        key: str(value) if isinstance(value, Decimal | datetime.date) else value
        for key, value in price._asdict().items()
    }


def trimmed(amount: Decimal) -> Decimal:
    """Without trailing zeros, so that `8.6990` and `8.699` print alike."""
    return Decimal(f"{round(amount, 8).normalize():f}")
