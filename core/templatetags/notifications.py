from django import template

from core.mail import outbox
from core.models import User
from core.notifications import visible_to

register = template.Library()


@register.simple_tag
def unread_count(user: User) -> int:
    return visible_to(user).filter(read_at=None).count()


@register.simple_tag
def undelivered_count(user: User) -> int:
    return outbox.undelivered(user).count()


register.simple_tag(outbox.is_configured, name="can_send_mail")
