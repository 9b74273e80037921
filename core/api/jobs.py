"""One address for every job. Each subject says who may see its own. Any other job is not found."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.endpoint import Endpoint, Json
from core.api.errors import Conflict
from core.api.shapes import describe, shape
from core.models import Job, JobState


@dataclass(frozen=True)
class Work:
    """A job as one caller may know it. `retry` checks that caller's role itself."""

    kind: str
    outcome: str | None
    """The address of what it makes."""
    retry: Callable[[], object] | None = None
    result: Any = None


Finder = Callable[[Endpoint, Job], Work]
"""Raises Http404 unless the view's caller may see the job."""
_finders: dict[str, Finder] = {}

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


def register(*handlers: str) -> Callable[[Finder], Finder]:
    def registered(finder: Finder) -> Finder:
        _finders.update(dict.fromkeys(handlers, finder))
        return finder

    return registered


def progress_of(job: Job) -> Json:
    return {name: getattr(job, name) for name in PROGRESS}


def accepted(view: Endpoint, job: Job) -> Response:
    shown = job_data(view, job, _finders[job.handler](view, job))
    return Response(shown, 202, headers={"Location": shown["meta"]["url"]})


def job_data(view: Endpoint, job: Job, work: Work) -> Json:
    url = view.link("api-job", job.pk)
    meta = {
        "url": url,
        "outcome": work.outcome,
        "cancel": f"{url}cancel/" if not job.finished else None,
        "retry": f"{url}retry/" if work.retry and _stopped(job) else None,
    }
    times = {"created_at": job.created_at, "finished_at": job.finished_at}
    return {"id": job.pk, "kind": work.kind, **progress_of(job), **times, "result": work.result, "meta": meta}


def _stopped(job: Job) -> bool:
    return job.state in (JobState.FAILED, JobState.CANCELLED)


class JobEndpoint(Endpoint):
    def find(self) -> tuple[Job, Work]:
        job = get_object_or_404(Job, pk=self.kwargs["job"])
        if job.handler not in _finders:
            raise Http404
        return job, _finders[job.handler](self, job)


class JobDetail(JobEndpoint):
    @describe(JobShown)
    def get(self, request: Request, job: int) -> Response:
        """Once `state` is `done`, what the job made is at `meta.outcome`."""
        return Response(job_data(self, *self.find()))


class JobRetry(JobEndpoint):
    @describe(JobShown, 202)
    def post(self, request: Request, job: int) -> Response:
        row, work = self.find()
        if work.retry is None:
            raise Conflict("This kind of job cannot be tried again. Send the request again.")
        if not _stopped(row):
            raise Conflict("Only a job that failed or was cancelled can be tried again.")
        work.retry()
        row.refresh_from_db()
        return accepted(self, row)
