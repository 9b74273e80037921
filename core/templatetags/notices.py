from collections.abc import Iterable

from django import template
from django.contrib.messages import ERROR
from django.contrib.messages.storage.base import Message

register = template.Library()


@register.filter
def errors(messages: Iterable[Message]) -> list[Message]:
    return [message for message in messages if message.level == ERROR]
