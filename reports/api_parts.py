"""What the API views of an evaluation share."""

from django.urls import reverse
from rest_framework.exceptions import APIException

from core.models import Job, JobState
from procurement.models import Evaluation
from tco.results import Result


class NotReady(APIException):
    status_code = 409

    def __init__(self, what: str, job: Job) -> None:
        self.location = reverse("api-job", args=[job.pk])
        if job.state in (JobState.FAILED, JobState.CANCELLED):
            super().__init__(f"{what} was not made. {job.error or 'Its job was cancelled.'}", "failed")
        else:
            super().__init__(f"{what} is not ready yet. Ask again shortly.", "not_ready")


def result_of(evaluation: Evaluation) -> Result:
    if (result := evaluation.skimmed_result()) is None:
        raise NotReady("The result", evaluation.job)
    return result
