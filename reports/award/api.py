from dataclasses import asdict

from django.shortcuts import get_object_or_404
from rest_framework.parsers import MultiPartParser

from core.api.endpoint import Endpoint, Json
from core.api.shapes import FILE, OneFile, describe
from procurement.records import access
from reports.award import checking
from reports.models import Report


class AwardReport(Endpoint, at="rfps/<int:pk>/reports/<int:item>/", name="api-award-report"):
    @describe(FILE)
    def get(self, pk: int, item: int) -> object:
        return get_object_or_404(Report, award__rfp=access.rfp_for(self.actor, pk), pk=item).file


class Verifying(Endpoint, at="verify/", name="api-verify"):
    parser_classes = [MultiPartParser]

    @describe(checking.Finding, form=OneFile)
    def post(self) -> Json:
        """`verdict` is genuine, replaced, altered or unknown."""
        return asdict(checking.check(self.actor, self.request.FILES.get("file")))
