"""Celery's part: it wakes a worker for a job, and its beat runs the sweeper."""

import logging
import ssl

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError

log = logging.getLogger(__name__)

LONG_QUEUE = f"{settings.JOB_QUEUE}-long"

app = Celery("quotient", broker=settings.REDIS_URL)
app.conf.update(
    task_default_queue=settings.JOB_QUEUE,
    # A worker takes from both unless it is told otherwise, and only when it has a process free.
    task_queues={name: {"routing_key": name} for name in (settings.JOB_QUEUE, LONG_QUEUE)},
    task_acks_late=True,
    task_ignore_result=True,
    # A web request must not hang on a broker that is down: the sweeper announces the job later.
    task_publish_retry_policy={"max_retries": 1, "interval_start": 0},
    broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 5},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    beat_schedule={
        "sweep": {"task": "quotient.sweep", "schedule": settings.JOB_LEASE_S / 2},
        "daily": {"task": "quotient.daily", "schedule": settings.JOB_LEASE_S},
    },
    beat_sync_every=1,  # the file's age is then a health check for beat
    beat_schedule_filename=str(settings.DATA_DIR / "beat-schedule"),
)
if settings.REDIS_URL.startswith("rediss://"):
    # Left to itself, Celery accepts any certificate.
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}


def announce(job_id: int, *, long: bool = False) -> None:
    try:
        app.send_task(
            "quotient.run",
            [job_id, long],
            queue=LONG_QUEUE if long else settings.JOB_QUEUE,
            ignore_result=True,
        )
    except OperationalError as error:
        log.warning("Job %d waits for the sweeper, as the broker is unavailable: %s", job_id, error)
