"""Numbers and choices as pages write them."""

import math

from django import template

from core.forms.numbers import show_number
from core.forms.schema import words

register = template.Library()
register.filter("exact", show_number)
register.filter("words", words)


@register.filter
def figure(value: object, missing: str = "–") -> str:
    """Every whole digit, and at least four significant ones. A missing value never reads as 0."""
    if not isinstance(value, int | float):
        return missing
    places = max(0, 3 - math.floor(math.log10(abs(value)))) if value else 0
    return f"{value:,.{places}f}"
