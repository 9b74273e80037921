"""Runs a job's handler. Celery workers and the polling worker both come here."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection, transaction

from core import causes
from core.jobs import queue
from core.jobs.kinds import KINDS
from core.models import Job
from core.monitoring import logs
from core.storage import StorageUnavailable
from formats import hurry
from tco.problems import BadInput
from tco.spelling import storable
from tco.words import cause_of, say

log = logging.getLogger(__name__)


class Outage(Exception):
    """A service that the job needs is down. The job waits, and is tried again over hours."""


class _Superseded(BaseException):
    """The job was cancelled or given to another worker. A handler's `except Exception` won't hide this."""


class _TooLong(BaseException):
    """Another attempt would take as long."""


def run_announced(job_id: int, long: bool = False) -> None:
    """Any of Celery's workers may be a quick one, so long work always goes to its own queue first."""
    run(job_id, quick=not long)


def run(job_id: int, *, quick: bool = False) -> None:
    """Makes one attempt at a job, if it is still queued.

    With `quick`, a long job is left, and another is handed over after its first answer or once it is slow.
    """
    job = queue.claim(job_id, quick=quick)
    if job is None:
        return
    with logs.about(job_id=job.pk, handler=job.handler, attempt=job.attempt):
        _run_claimed(job, quick)


def _run_claimed(job: Job, quick: bool) -> None:
    try:
        with _heartbeat(job), causes.caused_by(lambda: job.actor):
            _attempt(job, quick)
    except _Superseded:
        log.info("Dropped %s: it was cancelled or taken over", job)
    except hurry.TooSlow:
        queue.hand_over(job)
    except BadInput as error:
        queue.fail(job, storable(cause_of(error)), may_retry=False)
    except MemoryError:
        queue.fail(
            job, say("It ran out of memory. Make the work smaller, or give the worker more."), may_retry=False
        )
    except _TooLong:
        minutes = settings.JOB_TIME_LIMIT_S // 60
        queue.fail(
            job, say("It was stopped after {0} minutes. Make the work smaller.", minutes), may_retry=False
        )
    except (Outage, StorageUnavailable) as error:
        # A mail server's answer may quote an address.
        log.error("%s is put off: %s", job, error if isinstance(error, StorageUnavailable) else "an outage")
        queue.put_off(job, storable(cause_of(error)))
    except (KeyboardInterrupt, SystemExit):
        queue.release(job)
        raise
    except BaseException as error:  # WeasyPrint's refusal to fetch an address is no `Exception`
        log.exception("Attempt %d at %s failed", job.attempt, job)
        cause = say(
            "Unexpected {0}. The worker's log has the details, under job {1}.", type(error).__name__, job.pk
        )
        queue.fail(job, cause, may_retry=True)


def run_pending(*, quick: bool = False) -> int:
    """Runs queued jobs, oldest first, until none is left. Returns the number of attempts."""
    waiting, attempts = queue.ready(quick=quick), 0
    while job_id := waiting.values_list("pk", flat=True).first():
        run(job_id, quick=quick)
        attempts += 1
    return attempts


def _attempt(job: Job, quick: bool) -> None:
    kind, started_s = KINDS[job.handler], time.monotonic()
    if kind.first and job.result is None:
        job.result = kind.first(job.payload)
        if not queue.renew(job, result=job.result):
            raise _Superseded
    if kind.first and quick:
        queue.hand_over(job)
        return

    def progress(share: float, text: str) -> None:
        if time.monotonic() - started_s > settings.JOB_TIME_LIMIT_S:
            raise _TooLong
        if share < 0.5:  # From there on, finishing is quicker than starting again.
            hurry.check()
        if not queue.renew(job, progress=min(1.0, max(0.0, share)), message=storable(text)):
            raise _Superseded

    with hurry.within(settings.JOB_QUICK_S if quick else math.inf):
        save = kind.handler(job.payload, progress)
    with transaction.atomic():
        # Finishing first locks the row, so neither a cancel nor the sweeper can come between.
        if not queue.finish(job):
            raise _Superseded
        Job.objects.filter(pk=job.pk).update(result=save())
    log.info("Finished %s", job)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    """Keeps the lease while a handler is busy with a step that reports no progress."""
    stopped = threading.Event()

    def beat() -> None:
        while not stopped.wait(settings.JOB_LEASE_S / 4):
            try:
                queue.renew(job)
            except Error as error:
                log.warning("Could not renew the lease on %s: %s", job, error)
            finally:
                connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
