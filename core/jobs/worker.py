"""The Celery app with its tasks, for workers and beat."""

from core.jobs import daily, queue, runner
from core.jobs.broker import app

__all__ = ["app"]

app.task(name="quotient.run")(runner.run)
app.task(name="quotient.sweep")(queue.sweep)
app.task(name="quotient.daily")(daily.enqueue_due)
