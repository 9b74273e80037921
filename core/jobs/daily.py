"""Jobs that run once a day, for what changes with the date alone."""

from django.utils import timezone

from core.jobs.queue import enqueue
from core.models import Job

_handlers: set[str] = set()


def register(handler: str) -> None:
    """Call from an app's `ready`. Two workers may both enqueue it, so a second run must be harmless."""
    _handlers.add(handler)


def enqueue_due() -> None:
    subject = f"daily:{timezone.localdate()}"
    for handler in sorted(
        _handlers - set(Job.objects.filter(subject=subject).values_list("handler", flat=True))
    ):
        enqueue(handler, {}, subject=subject, actor=None)
