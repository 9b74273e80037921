"""Who may know of an RFP's job, stop it and try it again."""

from collections.abc import Callable, Sequence
from functools import partial

from core import audit, jobs
from core.models import Job, User
from procurement.models import Rfp
from procurement.records import access
from procurement.records.editing import locked


def in_rfp(
    actor: User,
    rfp: Rfp,
    title: str,
    outcome: str,
    cancellers: Sequence[str],
    retry: Callable[[], object] | None = None,
    cancel: Callable[[], object] | None = None,
) -> jobs.Work:
    """Every member may know of it. With no `cancellers`, this one may stop it in any role."""
    access.require(actor, rfp)
    return jobs.Work(
        title, rfp.scope, partial(access.require, actor, rfp, *cancellers), outcome, retry, cancel
    )


def retry_job(actor: User, rfp: Rfp, job: Job, *roles: str) -> None:
    with locked(actor, rfp, *roles):
        if jobs.retry(job):
            audit.record(actor, "job.retried", rfp.scope, job, after={"work": job.handler})
