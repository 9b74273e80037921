"""The Celery app, for its workers and beat: `celery -A quotient.celery worker`."""

from celery.signals import setup_logging, worker_init

from quotient.bootstrap import setup
from quotient.environment import uses_bucket
from tco.problems import BadInput

setup()

from core.jobs import queue, runner  # noqa: E402 (models load only once Django is set up)
from core.jobs.broker import app  # noqa: E402

app.task(name="quotient.run")(runner.run_announced)
app.task(name="quotient.sweep")(queue.sweep)
app.task(name="quotient.daily")(queue.enqueue_due)


def _keep_our_logging(**signal: object) -> None:
    """Celery sets up its own unless this signal has a receiver."""


def _check_signing_key(**signal: object) -> None:
    if uses_bucket():
        from quotient.machines import prepare_signing_key

        try:
            prepare_signing_key()
        except (BadInput, OSError) as error:
            raise SystemExit(f"Error: {error}") from None  # Celery would log any other, and carry on


setup_logging.connect(_keep_our_logging)
worker_init.connect(_check_signing_key)
