from dataclasses import asdict

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework.parsers import MultiPartParser

from core.api.endpoint import Json
from core.api.shapes import FILE, OneFile, describe
from procurement.web.api import Endpoint
from reports.award import checking
from reports.models import Report


class AwardReport(Endpoint):
    @describe(FILE)
    def get(self, pk: int, item: int) -> object:
        return get_object_or_404(Report, award__rfp=self.rfp(), pk=item).file


class Verifying(Endpoint):
    parser_classes = [MultiPartParser]

    @describe(checking.Finding, form=OneFile)
    def post(self) -> Json:
        """`verdict` is genuine, replaced, altered or unknown."""
        return asdict(checking.check(self.actor, self.request.FILES.get("file")))


urlpatterns = [
    path("rfps/<int:pk>/reports/<int:item>/", AwardReport.as_view(), name="api-award-report"),
    path("verify/", Verifying.as_view(), name="api-verify"),
]
