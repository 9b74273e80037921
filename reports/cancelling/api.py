from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from core.api import jobs
from core.api.errors import Conflict
from core.api.shapes import describe
from core.models import JobState
from reports.cancelling.service import cancel


class JobCancel(jobs.JobEndpoint):
    @describe(jobs.JobShown)
    def post(self, request: Request, job: int) -> Response:
        row, work = self.find()
        cancel(self.actor, row)
        if row.state != JobState.CANCELLED:
            raise Conflict("This job has already ended.")
        return Response(jobs.job_data(self, row, work))


urlpatterns = [path("jobs/<int:job>/cancel/", JobCancel.as_view(), name="api-job-cancel")]
