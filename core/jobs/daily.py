"""Jobs that run once a day, for what changes with the date alone."""

from django.utils import timezone

from core.jobs.kinds import KINDS
from core.jobs.queue import enqueue
from core.models import Job


def enqueue_due() -> None:
    subject = f"daily:{timezone.localdate()}"
    done = set(Job.objects.filter(subject=subject).values_list("handler", flat=True))
    for kind in KINDS.values():
        if kind.daily and kind.name not in done:
            enqueue(kind.name, {}, subject=subject, actor=None)
