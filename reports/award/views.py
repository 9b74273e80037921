"""An award's sealed reports, and the verification page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from core import files
from core.routes import Routes
from procurement.records import access
from reports.award import checking
from reports.models import Report
from tco.problems import BadInput

routes = Routes()


@routes.get("rfps/<int:pk>/sign-off/reports/<int:item>/", "award_report")
def report(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    return files.download(
        get_object_or_404(Report, award__rfp=access.rfp_for(request.user, pk), pk=item).file
    )


@routes.page("verify/", "verify")
def verify(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if request.method == "POST":
        try:
            context["finding"] = checking.check(access.actor_of(request), request.FILES.get("file"))
        except BadInput as error:
            context["problems"] = error.problems
    return render(request, "reports/award/verify.html", context)
