"""How reports write numbers. A missing value is written as words, never as 0."""

import datetime
import math
import re
from collections.abc import Sequence
from decimal import Decimal

from babel.core import get_global

from tco.wording import MISSING, fixed, number, percent, places_for, rounded, unit_after

__all__ = ["MISSING", "fixed", "number", "percent", "places_for"]


def short(value: float) -> str:
    """For an axis: 2.5M, 40k."""
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return number(value / size) + suffix
    return number(value)


def money(value: float | Decimal | None, currency: str, *, at_least: bool = False) -> str:
    """`USD 1.381`, `USD 39.20`, `USD 4,911,397`. The code is always there: many currencies write $."""
    if value is None or not math.isfinite(value):
        return MISSING
    places = max(2, places_for(value, 4)) if 0 < math.fabs(value) < 1000 else 0
    return f"{'at least ' if at_least else ''}{currency}\N{NO-BREAK SPACE}{fixed(value, places)}"


def whole_money(value: float | None, currency: str, *, at_least: bool = False) -> str:
    """For a total, and for the parts that `add_up` has rounded."""
    if value is None:
        return MISSING
    return f"{'at least ' if at_least else ''}{currency}\N{NO-BREAK SPACE}{fixed(value)}"


def currency_of(unit: str) -> str | None:
    """The code that a unit such as `MXN/kWh` starts with."""
    found = re.match(r"[A-Z]{3}\b", unit)
    return found[0] if found and found[0] in get_global("all_currencies") else None


def quantity(value: float | None, unit: str, currency: str, digits: int = 4) -> str:
    """A value with a unit as the engine writes it: `share`, `kW`, `USD per kWh`."""
    if value is None or not math.isfinite(value):
        return MISSING
    if unit == "share":
        return percent(value, digits)
    unit = unit.replace("{currency}", currency)
    if code := currency_of(unit):
        amount = number(value, digits)
        cents = "0" if amount[-2:-1] == "." else ""
        return f"{code}\N{NO-BREAK SPACE}{amount}{cents}{unit.removeprefix(code)}"
    amount = number(value, digits)
    return f"{amount} {unit_after(amount, unit)}".strip()


def add_up(parts: Sequence[float], total: float) -> list[int]:
    """Whole parts whose sum is the rounded total: the largest remainders round up."""
    if not math.isclose(math.fsum(parts), total, rel_tol=1e-9, abs_tol=1e-6):
        raise ValueError(f"The parts come to {math.fsum(parts)}, not to their total {total}.")
    whole = [math.floor(part) for part in parts]
    lacking = int(rounded(total)) - sum(whole)
    for index in sorted(range(len(parts)), key=lambda i: whole[i] - parts[i])[: max(lacking, 0)]:
        whole[index] += 1
    return whole


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%B %Y}"
