from collections.abc import Iterable

from django import template
from django.contrib.messages import ERROR
from django.contrib.messages.storage.base import Message

from core.mail import outbox
from core.models import User
from core.notifications import visible_to

register = template.Library()


@register.filter
def errors(messages: Iterable[Message]) -> list[Message]:
    return [message for message in messages if message.level == ERROR]


@register.simple_tag
def unread_count(user: User) -> int:
    return visible_to(user).filter(read_at=None).count()


@register.simple_tag
def undelivered_count(user: User) -> int:
    return outbox.undelivered(user).count()


register.simple_tag(outbox.is_configured, name="can_send_mail")
