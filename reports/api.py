"""An evaluation's result, PDF and explanations, under /api/v1/."""

from django.http import Http404, HttpResponse
from django.urls import path
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse
from rest_framework.views import APIView

from core import files, subjects
from procurement import access
from reports import downloads, explanation, issuing
from reports.api_parts import AnyAccept, NotReady, result_of
from reports.summary import result_summary


class ResultView(APIView):
    def get(self, request: Request, pk: int) -> Response:
        result = result_of(access.evaluation_for(request.user, pk))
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
        found = explanation.find(result_of(access.evaluation_for(request.user, pk)), option, node)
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
    *subjects.routes("reports", "api"),
]
