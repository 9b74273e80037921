from django.http import HttpResponse
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core import files
from procurement import access
from reports.api_parts import AnyAccept, result_of
from reports.negotiation.sheet import XLSX, vendor_sheet
from reports.negotiation.what_if import outcomes


class WhatIfView(APIView):
    """Each option's cost per result under the changes. Nothing is stored."""

    def post(self, request: Request, pk: int) -> Response:
        result = result_of(access.evaluation_for(request.user, pk))
        options = [
            {
                "offer": option.offer,
                "workload": workload,
                "site": option.site,
                "cost_per_result": outcome.costs[at],
                "cheapest": at == outcome.winner,
            }
            for workload, outcome in outcomes(result, request.data).items()
            for at, option in enumerate(result.of_workload(workload))
        ]
        return Response({"options": options})


class TargetsView(APIView):
    """A workbook for one vendor, with only the targets that are sent."""

    content_negotiation_class = AnyAccept

    def post(self, request: Request, pk: int) -> HttpResponse:
        evaluation = access.evaluation_for(request.user, pk)
        return files.attachment(*vendor_sheet(access.actor_of(request), evaluation, request.data), XLSX)


urlpatterns = [
    path("evaluations/<int:pk>/what-if/", WhatIfView.as_view(), name="api-what-if"),
    path("evaluations/<int:pk>/targets/", TargetsView.as_view(), name="api-targets"),
]
