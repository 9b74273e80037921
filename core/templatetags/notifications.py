from django import template

from core.models import User
from core.notifications import visible_to

register = template.Library()


@register.simple_tag
def unread_count(user: User) -> int:
    return visible_to(user).filter(read_at=None).count()
