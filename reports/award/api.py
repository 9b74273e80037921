from dataclasses import asdict

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from core.api.shapes import FILE, describe
from procurement.web.api import Endpoint
from reports.award import checking
from reports.models import Report


class AwardReport(Endpoint):
    @describe(FILE)
    def get(self, request: Request, pk: int, item: int) -> HttpResponse:
        return files.download(get_object_or_404(Report, award__rfp=self.rfp(), pk=item).file)


class Verifying(Endpoint):
    parser_classes = [MultiPartParser]

    @describe(checking.Finding, form={"file": FILE})
    def post(self, request: Request) -> Response:
        """`verdict` is genuine, replaced, altered or unknown."""
        return Response(asdict(checking.check(self.actor, request.FILES.get("file"))))


urlpatterns = [
    path("rfps/<int:pk>/reports/<int:item>/", AwardReport.as_view(), name="api-award-report"),
    path("verify/", Verifying.as_view(), name="api-verify"),
]
