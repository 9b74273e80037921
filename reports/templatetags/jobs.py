from django import template

from core.models import Job, User
from reports.cancelling.service import may_cancel

register = template.Library()


@register.filter
def cancellable_by(job: Job, user: User) -> bool:
    return may_cancel(user, job)
