"""Numbers, dates and choices as pages write them. Every template has these without loading them."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from core.forms.schema import words
from core.languages import FORM_FIELD, LANGUAGES, current
from tco import numbers
from tco.words import long_date, spelled

register = template.Library()
for _filter in (words, spelled, long_date, numbers.exact, numbers.exact_price):
    register.filter(_filter)
register.filter("each_spelled", lambda values: [spelled(each) for each in values])
register.simple_tag(current, name="language_code")
register.simple_tag(lambda: LANGUAGES.items(), name="languages")


def _or_blank(write: Callable[..., str]) -> Callable[..., str]:
    """A missing value never reads as 0: the template says what stands in for it."""
    return lambda value, places=0: "" if value in (None, "") else write(Decimal(str(value)), places)


register.filter("fixed", _or_blank(numbers.fixed))
register.filter("upto", _or_blank(partial(numbers.fixed, trimmed=True)))


@register.filter
def figure(value: object) -> str:
    """Every whole digit, and at least four significant ones."""
    return numbers.fixed(value, numbers.places_for(value, 4)) if isinstance(value, int | float) else "–"


@register.simple_tag(takes_context=True)
def posting(context: template.Context) -> str:
    """What every form that posts must carry."""
    token = CsrfTokenNode().render(context)
    return format_html('{}<input type="hidden" name="{}" value="{}">', token, FORM_FIELD, current())
