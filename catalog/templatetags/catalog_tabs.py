"""The catalog's pages, by subject."""

from typing import Any

from django import template
from django.urls import reverse

from core.tabs import Link, two_levels
from tco.words import say

register = template.Library()
TABS = {
    say("Hardware"): {
        "index": say("Accelerators"),
        "systems": say("Systems"),
        "compare": say("Compare"),
        "energy": say("Energy"),
    },
    say("Evidence"): {"published": say("Benchmarks"), "libraries": say("Libraries")},
    say("Market"): {
        "prices": say("List prices"),
        "availability": say("Availability"),
        "rates": say("Exchange rates"),
    },
    say("Trade rules"): {
        "export_rules": say("Export rules"),
        "taxes": say("Import taxes"),
        "screening": say("Screening"),
    },
}


@register.inclusion_tag("parts/tabs.html", takes_context=True)
def catalog_tabs(context: template.Context) -> dict[str, Any]:
    urls = {route: reverse(f"catalog:{route}") for own in TABS.values() for route in own}
    # The longest, since every page's address starts with the first's.
    here = max((url for url in urls.values() if context["request"].path.startswith(url)), key=len)
    groups = {
        group: [Link(label, urls[route], urls[route] == here) for route, label in own.items()]
        for group, own in TABS.items()
    }
    return two_levels(say("Catalog"), groups)
