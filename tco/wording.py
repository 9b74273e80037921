"""Numbers and lists as they read in a gate's reason or a headline."""

import math
from collections.abc import Iterable


def number(value: float, digits: int = 4) -> str:
    """Rounded to significant digits, but never inside the whole part, and without an exponent."""
    if value == 0 or not math.isfinite(value):
        return f"{value:g}"
    places = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last
