"""What a central bank's rates read as."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple, Self

from formats.base import Reading
from formats.tables import read_decimal
from tco.problems import BadInput
from tco.words import joined, say

NO_RATE = ("", "N/A")
LACKED = ("CLP", "COP", "ARS", "PEN")


class Publisher(NamedTuple):
    source: str
    base: str


_ECB = Publisher(say("European Central Bank reference rates"), "EUR")
_PUBLISHERS = {
    "banxico-json": Publisher(say("Banco de México FIX rate"), "USD"),
    "ptax-csv": Publisher(say("Banco Central do Brasil PTAX selling rate"), "USD"),
}


def publisher_of(format: str) -> Publisher:
    return _PUBLISHERS.get(format, _ECB)


class Day(NamedTuple):
    date: datetime.date
    currencies: Sequence[str]
    cells: Sequence[str]
    """Checked decimal text, or one of `NO_RATE`. The history has 200,000, so they stay as they were read."""

    @property
    def per_base(self) -> dict[str, str]:
        pairs = zip(self.currencies, self.cells, strict=True)
        return {currency: cell for currency, cell in pairs if cell not in NO_RATE}


@dataclass(frozen=True, kw_only=True)
class ExchangeRates(Reading):
    kind: ClassVar[str] = "exchange_rates"
    days: tuple[Day, ...]
    """Oldest first."""

    def facts(self) -> dict[str, Any]:
        base, stated = publisher_of(self.format).base, self.days[-1].per_base
        rates = {base: "1", **stated}
        per_usd = {
            f"{code.lower()}_per_usd": round(float(rates[code]) / float(rates["USD"]), 6)
            if {code, "USD"} <= rates.keys()
            else None
            for code in ("BRL", "MXN")
        }
        return {
            "days": len(self.days),
            "first": self.days[0].date.isoformat(),
            "last": self.days[-1].date.isoformat(),
            "currencies_on_last_day": len(stated),
            "base": base,
            "per_eur_on_last_day": dict.fromkeys(LACKED) | stated if base == "EUR" else None,
            **per_usd,
        }

    def lines(self) -> list[str]:
        first, last = self.days[0], self.days[-1]
        rates = joined(f"{code} {rate}" for code, rate in last.per_base.items())
        return [
            f"Days: {len(self.days)}, from {first.date} to {last.date}.",
            f"1 {publisher_of(self.format).base} on {last.date}: {rates}",
        ]

    @classmethod
    def joined(cls, folder: str, parts: Mapping[str, Self]) -> Self:
        if len({publisher_of(part.format) for part in parts.values()}) > 1:
            return super().joined(folder, parts)
        days = ordered(folder, (day for part in parts.values() for day in part.days))
        return cls(format="+".join(sorted({part.format for part in parts.values()})), days=days)


def ordered(name: str, days: Iterable[Day]) -> tuple[Day, ...]:
    """A day that appears twice counts once, if its rates agree."""
    by_date: dict[datetime.date, Day] = {}
    for day in days:
        if any(cell not in NO_RATE for cell in day.cells):
            other = by_date.setdefault(day.date, day)
            if other is not day and _exact(other) != _exact(day):
                raise BadInput(name, say("Gives two different sets of rates for {0}. Keep one.", day.date))
    if not by_date:
        raise BadInput(name, say("Holds no exchange rate."))
    return tuple(by_date[date] for date in sorted(by_date))


def checked_rate(text: str, mark: str | None) -> str:
    """As plain decimal text. Raises `ValueError` with a sentence for the user."""
    if text.upper() in (*NO_RATE, "NA", "#N/A", "-"):
        return ""
    if not Decimal("1e-9") <= (rate := read_decimal(text, mark)) <= 10**12:
        raise ValueError(say("{0} cannot be an exchange rate.", text))
    return f"{rate:f}"


def _exact(day: Day) -> dict[str, Decimal]:
    return {currency: Decimal(rate) for currency, rate in day.per_base.items()}
