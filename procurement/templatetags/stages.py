from typing import Any

from django import template

from procurement.models import Rfp, Stage
from procurement.records.additions import whats_next

register = template.Library()


@register.inclusion_tag("procurement/stages/next.html", takes_context=True, name="whats_next")
def next_card(context: template.Context, rfp: Rfp) -> dict[str, Any]:
    hidden = Stage.AWARDED if rfp.stage == Stage.CANCELLED else Stage.CANCELLED
    stages = [stage for stage in Stage if stage != hidden]
    return {"rfp": rfp, "role": context.get("role"), "stages": stages, "tasks": whats_next(rfp)}
