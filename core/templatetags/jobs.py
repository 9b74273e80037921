from django import template
from django.core.exceptions import PermissionDenied
from django.http import Http404

from core.jobs import work_of
from core.models import Job, User

register = template.Library()


@register.filter
def cancellable_by(job: Job, user: User) -> bool:
    try:
        work_of(user, job).require_canceller()
    except (Http404, PermissionDenied):
        return False
    return True
