"""Work done outside a web request.

A handler is a function `(payload, progress) -> save`. It does the slow part without writing anything, and may
run more than once. `save()` writes the outcome in the transaction that marks the job done, so that happens
exactly once. It may enqueue another job, and what it returns is kept as JSON in `job.result`.
"""

from core.jobs.kinds import Kind, Progress, Save, Work, register, work_of
from core.jobs.queue import cancel, cancel_as, enqueue, ready, retry, sweep
from core.jobs.runner import Outage, run, run_pending

__all__ = [
    "Kind",
    "Outage",
    "Progress",
    "Save",
    "Work",
    "cancel",
    "cancel_as",
    "enqueue",
    "ready",
    "register",
    "retry",
    "run",
    "run_pending",
    "sweep",
    "work_of",
]
