"""An evaluation's result, PDF and explanations, under /api/v1/."""

from typing import Any

from django.http import Http404, HttpResponse
from django.urls import path
from rest_framework.exceptions import APIException, NotFound
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.views import APIView

from core import files
from core.models import Job, JobState
from procurement import access
from procurement.models import Evaluation
from reports import downloads, explanation, issuing
from reports.summary import result_summary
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


def _result(evaluation: Evaluation) -> Result:
    if (result := evaluation.result()) is None:
        raise NotReady("The result", evaluation.job)
    return result


class ResultView(APIView):
    def get(self, request: Request, pk: int) -> Response:
        result = _result(access.evaluation_for(request.user, pk))
        summary = result_summary(result)
        for position, option in enumerate(result.options):
            named = option.figures | {f"category.{name}": each for name, each in option.categories.items()}
            summary["options"][position]["figures"] = {
                name: reverse("api-figure", args=[pk, position, figure.node], request=request)
                for name, figure in named.items()
            }
        return Response(summary)


class FigureView(APIView):
    def get(self, request: Request, pk: int, option: int, node: int) -> Response:
        found = explanation.find(_result(access.evaluation_for(request.user, pk)), option, node)
        if found is None:
            raise Http404
        return Response(explanation.explanation_data(found, node))


class PdfView(APIView):
    content_negotiation_class = AnyAccept

    def get(self, request: Request, pk: int) -> HttpResponse:
        evaluation = access.evaluation_for(request.user, pk)
        if report := issuing.scorecard_of(evaluation):
            return files.download(report.file)
        raise NotReady("The PDF", issuing.scorecard_job(evaluation) or evaluation.job)


class FileView(APIView):
    """POST has the file made, and GET gives it once it is."""

    content_negotiation_class = AnyAccept

    def get(self, request: Request, pk: int, kind: str) -> HttpResponse:
        job, report = downloads.status(access.evaluation_for(request.user, pk), kind)
        if report:
            return files.download(report.file)
        if job is None:
            raise NotFound("This file has not been asked for. POST to this address first.")
        raise NotReady("The file", job)

    def post(self, request: Request, pk: int, kind: str) -> Response:
        job = downloads.request(access.actor_of(request), access.evaluation_for(request.user, pk), kind)
        address = request.build_absolute_uri()
        return Response({"state": job.state, "url": address}, 202, headers={"Location": address})


urlpatterns = [
    path("evaluations/<int:pk>/files/<slug:kind>/", FileView.as_view(), name="api-file"),
    path("evaluations/<int:pk>/result/", ResultView.as_view(), name="api-result"),
    path("evaluations/<int:pk>/pdf/", PdfView.as_view(), name="api-pdf"),
    path("evaluations/<int:pk>/figures/<int:option>/<int:node>/", FigureView.as_view(), name="api-figure"),
]
