from typing import Any

from django import template

from procurement.front.asks import listing
from procurement.models import Evaluation
from procurement.records import access, queries

register = template.Library()
register.filter("queries", queries.about_part)


@register.inclusion_tag("procurement/asks/card.html", takes_context=True)
def asks(context: template.Context, evaluation: Evaluation) -> dict[str, Any]:
    asked, rfp = listing.by_offer(evaluation), context["rfp"]
    live = rfp.offers.filter(withdrawn=False).values_list("key", "pk") if asked else ()
    items = dict(live)
    return {
        "rfp": rfp,
        "evaluation": evaluation,
        "offers": [(key, items[key], rows) for key, rows in asked.items() if key in items],
        "several_workloads": len({row.workload for rows in asked.values() for row in rows}) > 1,
        "may_edit": context.get("role") in access.EDITORS and rfp.stage not in ("awarded", "cancelled"),
        "csrf_token": context.get("csrf_token"),
    }
