"""What the API views of an evaluation share."""

from typing import Any

from rest_framework.exceptions import APIException
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

from core.models import Job, JobState
from procurement.models import Evaluation
from tco.results import Result


class NotReady(APIException):
    status_code = 409

    def __init__(self, what: str, job: Job) -> None:
        if job.state in (JobState.FAILED, JobState.CANCELLED):
            super().__init__(f"{what} was not made. {job.error or 'Its job was cancelled.'}", "failed")
        else:
            super().__init__(f"{what} is not ready yet. Ask again shortly.", "not_ready")


class AnyAccept(DefaultContentNegotiation):
    """Lets a client ask for application/pdf. Errors are still JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


def result_of(evaluation: Evaluation) -> Result:
    if (result := evaluation.result()) is None:
        raise NotReady("The result", evaluation.job)
    return result
