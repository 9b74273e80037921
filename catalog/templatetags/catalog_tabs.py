"""The catalog's pages, by subject."""

from typing import Any

from django import template
from django.urls import reverse

from core.tabs import Link, two_levels

register = template.Library()
TABS = {
    "Hardware": {"index": "Accelerators", "systems": "Systems", "compare": "Compare", "energy": "Energy"},
    "Evidence": {"published": "Benchmarks", "libraries": "Libraries"},
    "Market": {"prices": "List prices", "availability": "Availability", "rates": "Exchange rates"},
    "Trade rules": {"export_rules": "Export rules", "taxes": "Import taxes", "screening": "Screening"},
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
    return two_levels("Catalog", groups)
