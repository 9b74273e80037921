"""An evaluation's result, PDF and explanations, under /api/v1/."""

from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import NotFound
from rest_framework.reverse import reverse

import reports.award.api
import reports.budget.api
import reports.negotiation.api  # noqa: F401 (importing them declares their endpoints)
from core.api import jobs
from core.api.endpoint import Endpoint, Json
from core.api.shapes import FILE, Open, describe, list_of, shape
from procurement.records import access
from procurement.tender.signoff.awarded import award_on
from reports import downloads, explanation, issuing, views
from reports.awarded import following, result_of
from reports.summary import result_summary

_Option = shape(
    "OptionSummary",
    Open,
    offer=str,
    workload=str,
    site=str | None,
    score=Json | None,
    figures=dict[str, str],
    details=Json,
)
Summary = shape(
    "ResultSummary",
    currency=str,
    method=Any,
    case_sha256=str,
    headlines=Json,
    top_scoring=dict[str, list[Json]],
    recommended=Json,
    recommendation=Json | None,
    options=list_of(_Option),
    fleets=list[Json],
    details=Json,
)
_Node = shape("FigureStep", Open, node=int, kind=str, formula=str | None)
Explained = shape(
    "ExplainedFigure",
    _Node,
    offer=str,
    workload=str,
    site=str | None,
    complete=bool,
    terms=list_of(_Node),
    inputs=list_of(_Node),
)
_KIND = [OpenApiParameter("kind", location="path", enum=list(downloads.KINDS))]


class ResultView(Endpoint, at="evaluations/<int:pk>/result/", name="api-result"):
    @describe(Summary)
    def get(self, pk: int) -> Json:
        """As `quotient evaluate --json`, with the address of each figure's explanation under `figures`."""
        evaluation = access.evaluation_for(self.request.user, pk)
        result = following(award_on(evaluation), evaluation, result_of(evaluation))
        summary = result_summary(evaluation.case(), result)
        listed = [*summary["options"], *summary["fleets"]]
        for position, option in enumerate(result.traced):
            named = option.figures | {f"category.{name}": each for name, each in option.categories.items()}
            listed[position]["figures"] = {
                name: reverse("api-figure", args=[pk, position, figure.node], request=self.request)
                for name, figure in named.items()
            }
        return summary


class FigureView(Endpoint, at="evaluations/<int:pk>/figures/<int:option>/<int:node>/", name="api-figure"):
    @describe(Explained)
    def get(self, pk: int, option: int, node: int) -> Json:
        found = explanation.find(result_of(access.evaluation_for(self.request.user, pk)), option, node)
        if found is None:
            raise Http404
        return explanation.explanation_data(found, node)


class PdfView(Endpoint, at="evaluations/<int:pk>/pdf/", name="api-pdf"):
    @describe(FILE)
    def get(self, pk: int) -> object:
        """The scorecard. Until it is made, the answer is 409, with its job in `Location`."""
        evaluation = access.evaluation_for(self.request.user, pk)
        if report := issuing.scorecard_of(evaluation):
            return report.file
        raise jobs.NotReady("The PDF", issuing.scorecard_job(evaluation) or evaluation.job)


class FileView(Endpoint, at="evaluations/<int:pk>/files/<slug:kind>/", name="api-file"):
    """POST has the file made, and GET gives it once it is."""

    @describe(FILE, parameters=_KIND)
    def get(self, pk: int, kind: str) -> object:
        job, report = downloads.status(access.evaluation_for(self.request.user, pk), kind)
        if report:
            return report.file
        if job is None:
            raise NotFound("This file has not been asked for. POST to this address first.")
        raise jobs.NotReady("The file", job)

    @describe(jobs.JobShown, 202, parameters=_KIND)
    def post(self, pk: int, kind: str) -> Json:
        evaluation = access.evaluation_for(self.actor, pk)
        return jobs.accepted(self, downloads.request(self.actor, evaluation, kind))


class Certificate(Endpoint, at="signing-certificate/", name="api-certificate"):
    @describe(FILE)
    def get(self) -> HttpResponse:
        """The certificates that seal this deployment's reports."""
        return views.certificate(self.request)
