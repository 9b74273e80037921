"""The one place where numbers become text. A missing value is written as words, never as 0."""

import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal

from babel.core import get_global

from tco.words import Words, english, joined, say

MISSING = say("no figure")
Amount = float | Decimal | None
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_ONE_OF = {
    "units": say("unit"),
    "replicas": say("replica"),
    "racks": say("rack"),
    "sequences": say("sequence"),
    "tokens": say("token"),
    "months": say("month"),
    "weeks": say("week"),
    "days": say("day"),
    "hours": say("hour"),
    "minutes": say("minute"),
}


def rounded(value: float | Decimal, places: int = 0) -> Decimal:
    """Halves go away from zero."""
    return _decimal(value).quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _decimal(value: float | Decimal | str) -> Decimal:
    """Like a spreadsheet it reads 15 digits of a float, so 0.145 × 100 is a half."""
    return Decimal(f"{value:.15g}" if isinstance(value, float) else str(value))


def _digits(value: Decimal, *, trimmed: bool = False) -> str:
    text = f"{'−' if value < 0 else ''}{value.copy_abs():,f}"
    return Words("digits", text.rstrip("0").rstrip(".") if trimmed and "." in text else text)


def fixed(value: Amount, places: int = 0, *, trimmed: bool = False) -> str:
    if value is None or not math.isfinite(value):
        return MISSING
    return _digits(rounded(value, places), trimmed=trimmed)


def exact(value: float | Decimal | str) -> str:
    """Every digit that was typed. Cents keep their zeros, and three decimals could be read as thousands."""
    typed = _decimal(value)
    return _digits(typed, trimmed=isinstance(value, float) or typed.as_tuple().exponent in (-1, -3))


def places_for(value: Amount, digits: int) -> int:
    """The decimal places that show `digits` significant digits."""
    if not value or not math.isfinite(value):
        return 0
    return max(0, digits - 1 - math.floor(math.log10(math.fabs(value))))


def number(value: Amount, digits: int = 4) -> str:
    """Every whole digit, and decimals up to `digits` significant digits."""
    return fixed(value, places_for(value, digits), trimmed=True)


def short(value: float) -> str:
    """For an axis: 2.5M, 40k."""
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return number(value / size) + suffix
    return number(value)


def percent(share: float | None, digits: int = 3) -> str:
    if share is None or not math.isfinite(share):
        return MISSING
    while number(share * 100, digits) == "100" and share != 1 and digits < 15:
        digits += 1  # 99.96% must not pass for all.
    return number(share * 100, digits) + "%"


def counted(count: float, noun: str, plural: str = "") -> str:
    """`noun` is a literal, so the catalogs hold it."""
    return Words("count", "{0} " + noun, "{0} " + (plural or f"{noun}s"), number(count))


def cost(value: Amount) -> str:
    """Money without its currency: 1.400, 39.20, 4,911,397."""
    return fixed(value, max(2, places_for(value, 4)) if value and math.fabs(value) < 1000 else 0)


def money(value: Amount, currency: str, *, at_least: bool = False, places: int | None = None) -> str:
    """`USD 1.381`, `USD 39.20`, `USD 4,911,397`. The code is always there: many currencies write $."""
    if value is None or not math.isfinite(value):
        return MISSING
    text = f"{currency}\N{NO-BREAK SPACE}" + (cost(value) if places is None else fixed(value, places))
    return say("at least {0}", text) if at_least else text


def whole_money(value: Amount, currency: str, *, at_least: bool = False) -> str:
    """For a total, and for the parts that `add_up` has rounded."""
    return money(value, currency, at_least=at_least, places=0)


def exact_price(value: float | Decimal | str) -> str:
    """As it was quoted, with whole cents: 14,500.50 and never 14,500.5."""
    text = exact(value)
    return fixed(_decimal(value), 2) if text[-2:-1] == "." else text


def currency_of(unit: str) -> str | None:
    """The code that a unit such as `MXN/kWh` starts with."""
    found = re.match(r"[A-Z]{3}\b", unit)
    return found[0] if found and found[0] in get_global("all_currencies") else None


def unit_in(unit: str, currency: str) -> str:
    return unit.format(currency=currency) if "{currency}" in unit else unit


def with_unit(amount: str, unit: str) -> str:
    """1 month, 2 months, 1 Gbps."""
    return joined((amount, _ONE_OF.get(english(unit), unit) if amount == "1" else unit), " ")


def quantity(value: float | None, unit: str, currency: str, digits: int = 4) -> str:
    """A value with a unit as the engine writes it: `share`, `kW`, `USD per kWh`."""
    if value is None or not math.isfinite(value):
        return MISSING
    if unit == "share":
        return percent(value, digits)
    unit = unit_in(unit, currency)
    if code := currency_of(unit):
        amount = exact_price(rounded(value, places_for(value, digits)).normalize(_EXACT))
        return f"{code}\N{NO-BREAK SPACE}" + amount + unit.removeprefix(code)
    return with_unit(number(value, digits), unit)


def add_up(parts: Sequence[float], total: float) -> list[int]:
    """Whole parts whose sum is the rounded total: the largest remainders round up."""
    if not math.isclose(math.fsum(parts), total, rel_tol=1e-9, abs_tol=1e-6):
        raise ValueError(f"The parts come to {math.fsum(parts)}, not to their total {total}.")
    whole = [math.floor(part) for part in parts]
    lacking = int(rounded(total)) - sum(whole)
    for index in sorted(range(len(parts)), key=lambda i: whole[i] - parts[i])[: max(lacking, 0)]:
        whole[index] += 1
    return whole
