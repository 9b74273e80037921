"""The Celery app, for its workers and beat: `celery -A quotient.celery worker`."""

from quotient.bootstrap import setup

setup()

from core.jobs.broker import app  # noqa: E402 (models load only once Django is set up)

__all__ = ["app"]
