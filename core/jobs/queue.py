"""A job's changes of state. Each is one conditional UPDATE, so two processes can't both make it."""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import DateTimeField, Expression, ExpressionWrapper, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from core import audit
from core.jobs.kinds import KINDS, work_of
from core.models import Job, JobState, User
from tco.words import say

log = logging.getLogger(__name__)

OUTAGE_WAITS_S = (10, 60, 300, 900, 1800, 3600, 7200, 14_400, 28_800)
"""Before each further attempt: about 16 hours in all, which outlasts a night."""


def enqueue(kind: str, payload: Any, *, subject: str, actor: User | None, large: bool = False) -> Job:
    """`kind` is the name of a `Kind`. Workers see the job once the caller's transaction commits."""
    is_long = large or (kind in KINDS and KINDS[kind].long)
    job = Job.objects.create(handler=kind, payload=payload, subject=subject, actor=actor, is_long=is_long)
    _announce(job)
    return job


def retry(job: Job) -> bool:
    """Gives a failed or cancelled job a fresh set of attempts. False if it was in another state."""
    stopped = Job.objects.filter(pk=job.pk, state__in=[JobState.FAILED, JobState.CANCELLED])
    retried = _requeue(job, stopped, failures=0, error="", finished_at=None, not_before=None)
    job.refresh_from_db()
    return retried


def cancel(job: Job) -> bool:
    """A running handler stops at its next progress report and saves nothing. False if it had finished."""
    unfinished = Job.objects.filter(pk=job.pk, state__in=Job.UNFINISHED)
    cancelled = unfinished.update(state=JobState.CANCELLED, finished_at=Now())
    job.refresh_from_db()
    return bool(cancelled)


@transaction.atomic
def cancel_as(actor: User, job: Job) -> None:
    """A job that has ended meanwhile stays as it ended. `job` is up to date afterwards."""
    work = work_of(actor, job)
    work.require_canceller()
    if work.cancel:
        work.cancel()
    elif cancel(job):
        audit.record(actor, "job.cancelled", work.scope, job, after={"work": job.handler})
    job.refresh_from_db()


def enqueue_due() -> None:
    """The daily kinds, for what changes with the date alone."""
    subject = f"daily:{timezone.localdate()}"
    done = set(Job.objects.filter(subject=subject).values_list("handler", flat=True))
    for kind in KINDS.values():
        if kind.daily and kind.name not in done:
            enqueue(kind.name, {}, subject=subject, actor=None)


def ready(*, quick: bool = False) -> QuerySet[Job]:
    queued = Job.objects.filter(Q(not_before=None) | Q(not_before__lte=Now()), state=JobState.QUEUED)
    return queued.filter(is_long=False) if quick else queued


def claim(job_id: int, *, quick: bool = False) -> Job | None:
    """Takes a queued job under a new attempt number. None if another worker was first."""
    # The quick queue may still hold a second message for a job that has since been handed over.
    queued = ready(quick=quick).filter(pk=job_id)
    job = queued.first()
    if job is None or not queued.filter(attempt=job.attempt).update(
        state=JobState.RUNNING, attempt=job.attempt + 1, due_at=_lease_end()
    ):
        return None
    job.state = JobState.RUNNING
    job.attempt += 1
    return job


def renew(job: Job, **changes: Any) -> bool:
    """Extends the lease. False once this attempt has been cancelled or replaced."""
    return bool(_held(job).update(due_at=_lease_end(), **changes))


def finish(job: Job) -> bool:
    return bool(_held(job).update(state=JobState.DONE, progress=1, error="", finished_at=Now()))


def fail(job: Job, error: str, *, may_retry: bool) -> None:
    _fail(job, _held(job), error, may_retry=may_retry)


def put_off(job: Job, error: str) -> None:
    """For an outage, which an attempt a moment later would only meet again. The sweeper announces it."""
    if job.failures >= len(OUTAGE_WAITS_S):
        fail(job, error, may_retry=False)
        return
    then = _after(OUTAGE_WAITS_S[job.failures])
    waiting = {"failures": job.failures + 1, "error": error, "not_before": then, "due_at": then}
    _held(job).update(state=JobState.QUEUED, progress=0, message="", **waiting)


def release(job: Job) -> None:
    """Hands a job on when its worker is shut down, which is no failure of the job's."""
    _requeue(job, _held(job))


def hand_over(job: Job) -> None:
    """To a worker that takes long jobs."""
    job.is_long = True
    _requeue(job, _held(job), is_long=True)


def sweep() -> None:
    """Requeues jobs whose worker went silent, and announces again those whose message may be lost."""
    overdue = Job.objects.filter(due_at__lt=Now())
    for job in overdue.filter(state=JobState.RUNNING):
        log.warning("The worker on %s went silent", job)
        still_overdue = _held(job).filter(due_at__lt=Now())
        _fail(job, still_overdue, say("The worker stopped before it finished."), may_retry=True)
    if settings.REDIS_URL:
        for job in overdue.filter(state=JobState.QUEUED):
            _requeue(job, overdue.filter(pk=job.pk, state=JobState.QUEUED))


def _held(job: Job) -> QuerySet[Job]:
    """The fence: matches the row only while the attempt that `job` remembers is the running one."""
    return Job.objects.filter(pk=job.pk, state=JobState.RUNNING, attempt=job.attempt)


def _lease_end() -> Expression:
    return _after(settings.JOB_LEASE_S)


def _after(wait_s: float) -> Expression:
    """By the database's clock, which workers on different hosts share."""
    return ExpressionWrapper(Now() + timedelta(seconds=wait_s), DateTimeField())


def _fail(job: Job, row: QuerySet[Job], error: str, *, may_retry: bool) -> None:
    failures = job.failures + 1
    if may_retry and failures < settings.JOB_MAX_ATTEMPTS:
        _requeue(job, row, failures=failures)
    else:
        row.update(state=JobState.FAILED, failures=failures, error=error, finished_at=Now())


def _requeue(job: Job, row: QuerySet[Job], **changes: Any) -> bool:
    changed = row.update(state=JobState.QUEUED, progress=0, message="", due_at=_lease_end(), **changes)
    if changed:
        _announce(job)
    return bool(changed)


def _announce(job: Job) -> None:
    if settings.REDIS_URL:
        from core.jobs import broker  # Celery loads only where it is used

        transaction.on_commit(lambda: broker.announce(job.pk, long=job.is_long))
