"""One address for every job. Each kind says who may see its own. Any other job is not found."""

from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from core.api.endpoint import Endpoint, Json
from core.api.errors import Conflict
from core.api.shapes import describe, shape, shown
from core.jobs import Work, cancel_as, work_of
from core.models import Job, JobState

PROGRESS: dict[str, Any] = {"state": JobState, "progress": float, "message": str, "error": str}
JobShown = shape(
    "Job",
    id=int,
    kind=str,
    **PROGRESS,
    created_at=datetime,
    finished_at=datetime | None,
    result=Any,
    meta=shape("JobLinks", url=str, outcome=str | None, cancel=str | None, retry=str | None),
)


class NotReady(Conflict):
    def __init__(self, what: str, job: Job) -> None:
        self.location = reverse("api-job", args=[job.pk])
        if _stopped(job):
            super().__init__(f"{what} was not made. {job.error or 'Its job was cancelled.'}", "failed")
        else:
            super().__init__(f"{what} is not ready yet. Ask again shortly.", "not_ready")


def progress_of(job: Job) -> Json:
    return {name: getattr(job, name) for name in PROGRESS}


def accepted(view: Endpoint, job: Job) -> Json:
    return job_data(view, job, work_of(view.actor, job))


def job_data(view: Endpoint, job: Job, work: Work) -> Json:
    url = view.link("api-job", job.pk)
    meta = {
        "url": url,
        "outcome": work.outcome and view.request.build_absolute_uri(work.outcome),
        "cancel": f"{url}cancel/" if not job.finished else None,
        "retry": f"{url}retry/" if work.retry and _stopped(job) else None,
    }
    return shown(JobShown, job, kind=work.title, result=work.result, meta=meta)


def _stopped(job: Job) -> bool:
    return job.state in (JobState.FAILED, JobState.CANCELLED)


class JobEndpoint(Endpoint):
    def find(self) -> tuple[Job, Work]:
        job = get_object_or_404(Job, pk=self.kwargs["job"])
        try:
            work = work_of(self.actor, job)
        except PermissionDenied:
            raise Http404 from None
        if not work.title:
            raise Http404
        return job, work


class JobDetail(JobEndpoint, at="jobs/<int:job>/", name="api-job"):
    @describe(JobShown)
    def get(self, job: int) -> Json:
        """Once `state` is `done`, what the job made is at `meta.outcome`."""
        return job_data(self, *self.find())


class JobRetry(JobEndpoint, at="jobs/<int:job>/retry/", name="api-job-retry"):
    @describe(JobShown, 202)
    def post(self, job: int) -> Json:
        row, work = self.find()
        if work.retry is None:
            raise Conflict("This kind of job cannot be tried again. Send the request again.")
        if not _stopped(row):
            raise Conflict("Only a job that failed or was cancelled can be tried again.")
        work.retry()
        row.refresh_from_db()
        return accepted(self, row)


class JobCancel(JobEndpoint, at="jobs/<int:job>/cancel/", name="api-job-cancel"):
    @describe(JobShown)
    def post(self, job: int) -> Json:
        row, work = self.find()
        cancel_as(self.actor, row)
        if row.state != JobState.CANCELLED:
            raise Conflict("This job has already ended.")
        return job_data(self, row, work)
