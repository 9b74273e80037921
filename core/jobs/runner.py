"""Runs a job's handler. Celery workers and the polling worker both come here."""

import logging
import threading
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
from tco.problems import BadInput
from tco.spelling import storable
from tco.words import cause_of, say

log = logging.getLogger(__name__)


class Outage(Exception):
    """A service that the job needs is down. The job waits, and is tried again over hours."""


class _Superseded(BaseException):
    """The job was cancelled or given to another worker. A handler's `except Exception` won't hide this."""


def run(job_id: int) -> None:
    """Makes one attempt at a job, if it is still queued."""
    job = queue.claim(job_id)
    if job is None:
        return
    with logs.about(job_id=job.pk, handler=job.handler, attempt=job.attempt):
        _run_claimed(job)


def _run_claimed(job: Job) -> None:
    try:
        with _heartbeat(job), causes.caused_by(lambda: job.actor):
            _attempt(job)
    except _Superseded:
        log.info("Dropped %s: it was cancelled or taken over", job)
    except BadInput as error:
        queue.fail(job, storable(cause_of(error)), may_retry=False)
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


def run_pending() -> int:
    """Runs queued jobs, oldest first, until none is left. Returns the number of attempts."""
    attempts = 0
    while job_id := queue.ready().values_list("pk", flat=True).first():
        run(job_id)
        attempts += 1
    return attempts


def _attempt(job: Job) -> None:
    def progress(share: float, text: str) -> None:
        if not queue.renew(job, progress=min(1.0, max(0.0, share)), message=storable(text)):
            raise _Superseded

    save = KINDS[job.handler].handler(job.payload, progress)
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
