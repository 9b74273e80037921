"""An evaluation's pages: one for each section, and one for each figure."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core import files
from procurement import access, evaluations
from procurement.models import Evaluation
from reports import downloads, explanation, issuing
from reports.cells import Cells
from reports.rendering import for_page
from reports.seal.keys import deployment_identity
from reports.sections import build_sections


@require_safe
def section(request: HttpRequest, pk: int, name: str = "ranking") -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    if (result := evaluation.result()) is None:
        return redirect(evaluation)
    cells = Cells(evaluation.case(), result)
    sections = build_sections(cells.case, result)
    shown = next((each for each in sections if each.id == name), None)
    if shown is None:
        raise Http404
    page = {"sections": sections, "current": name, "title": shown.title, "blocks": for_page(shown.blocks)}
    return _render(request, evaluation, cells, page)


@require_safe
def figure(request: HttpRequest, pk: int, option: int, node: int) -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    if (result := evaluation.result()) is None or (found := explanation.find(result, option, node)) is None:
        raise Http404
    cells = Cells(evaluation.case(), result)
    page = {
        "sections": build_sections(cells.case, result),
        "title": found.trace.nodes[node].label,
        "blocks": for_page(explanation.explain(cells, found, node)),
    }
    return _render(request, evaluation, cells, page)


@require_safe
def pdf(request: HttpRequest, pk: int) -> HttpResponse:
    report = issuing.scorecard_of(access.evaluation_for(request.user, pk))
    return files.download(report.file) if report else redirect("reports:ranking", pk=pk)


@require_safe
def pdf_status(request: HttpRequest, pk: int) -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    return render(request, "reports/pdf_status.html", _pdf_context(request, evaluation))


@require_POST
def retry_pdf(request: HttpRequest, pk: int) -> HttpResponse:
    issuing.retry_scorecard(access.actor_of(request), access.evaluation_for(request.user, pk))
    return redirect("reports:ranking", pk=pk)


@require_http_methods(["GET", "HEAD", "POST"])
def download(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    if request.method == "POST":
        downloads.request(access.actor_of(request), evaluation, kind)
    elif report := downloads.status(evaluation, kind)[1]:
        return files.download(report.file)
    return redirect("reports:ranking", pk=pk)


@require_safe
def download_status(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    return render(
        request, "reports/download.html", {"evaluation": evaluation, "item": _download(evaluation, kind)}
    )


def _download(evaluation: Evaluation, kind: str) -> dict[str, Any]:
    job, report = downloads.status(evaluation, kind)
    return {"kind": kind, "label": downloads.KINDS[kind].label, "job": job, "report": report}


@require_safe
def certificate(request: HttpRequest) -> HttpResponse:
    """Today's, then those that sealed earlier reports."""
    paths = deployment_identity(settings.DATA_DIR).certificate_paths()
    return files.attachment(
        b"".join(path.read_bytes() for path in paths), paths[0].name, "application/x-pem-file"
    )


def _pdf_context(request: HttpRequest, evaluation: Evaluation) -> dict[str, Any]:
    # The job is read first: once it is done, its report is there to be read.
    job = issuing.scorecard_job(evaluation)
    return {
        "evaluation": evaluation,
        "pdf_job": job,
        "report": issuing.scorecard_of(evaluation),
        "may_retry": access.role_in(request.user, evaluation.rfp) in access.EVALUATORS,
    }


def _render(request: HttpRequest, evaluation: Evaluation, cells: Cells, page: dict[str, Any]) -> HttpResponse:
    context = {
        "rfp": evaluation.rfp,
        "tab": "evaluations",
        "role": access.role_in(request.user, evaluation.rfp),
        "terms": cells.case.rfp,
        "outdated": not evaluations.is_current(evaluation),
        "figures_url": reverse("reports:figure", args=[evaluation.pk, 0, 0]).removesuffix("0/0/"),
        "downloads": [_download(evaluation, kind) for kind in downloads.KINDS],
        "has_charts": any("plotly" in item for item in page["blocks"]),
    }
    return render(request, "reports/page.html", context | _pdf_context(request, evaluation) | page)
