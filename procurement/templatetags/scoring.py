from django import template

from core.models import User
from procurement.tender.scoring.desk import seats_of

register = template.Library()


@register.filter
def is_evaluator(user: User) -> bool:
    return seats_of(user).exists()
