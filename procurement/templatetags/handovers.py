from django import template

from core.models import User
from procurement.front.handover.service import leaderless

register = template.Library()


@register.inclusion_tag("procurement/handover_notice.html")
def handover_notice(administrator: User) -> dict[str, bool]:
    return {"waiting": leaderless(administrator).exists()}
