"""Numbers and lists as people read them. A missing value is written as words, never as 0."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

MISSING = "no figure"
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_COUNTED = {
    "units",
    "replicas",
    "racks",
    "sequences",
    "tokens",
    "months",
    "weeks",
    "days",
    "hours",
    "minutes",
}


def rounded(value: float | Decimal, places: int = 0) -> Decimal:
    """Halves go away from zero. Like a spreadsheet it reads 15 digits, so 0.145 × 100 is a half."""
    exact = Decimal(f"{value:.15g}" if isinstance(value, float) else str(value))
    return exact.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def fixed(value: float | Decimal | None, places: int = 0) -> str:
    if value is None or not math.isfinite(value):
        return MISSING
    shown = rounded(value, places)
    return f"{'−' if shown < 0 else ''}{shown.copy_abs():,f}"


def places_for(value: float | Decimal | None, digits: int) -> int:
    """The decimal places that show `digits` significant digits."""
    if not value or not math.isfinite(value):
        return 0
    return max(0, digits - 1 - math.floor(math.log10(math.fabs(value))))


def number(value: float | Decimal | None, digits: int = 4) -> str:
    """Every whole digit, and decimals up to `digits` significant digits."""
    text = fixed(value, places_for(value, digits))
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float | None, digits: int = 3) -> str:
    if share is None or not math.isfinite(share):
        return MISSING
    while number(share * 100, digits) == "100" and share != 1 and digits < 15:
        digits += 1  # 99.96% must not pass for all.
    return f"{number(share * 100, digits)}%"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def unit_after(amount: str, unit: str) -> str:
    """The unit as it reads after an amount: 1 month, 2 months, 1 Gbps."""
    return unit.removesuffix("s") if amount == "1" and unit in _COUNTED else unit


def listed(items: Iterable[str], joint: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last
