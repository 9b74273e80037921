"""Starting an evaluation and following its progress."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from core.models import JobState
from core.tables import Column, Table
from procurement import evaluations
from procurement.records import access
from procurement.web.pages import attempt, rfp_page
from tco.words import say

_COLUMNS = (
    Column(say("Evaluation"), "number"),
    Column(say("State"), "job__state", choice=True, words=dict(JobState.choices)),
    Column(say("Asked for by"), "requested_by__username", choice=True),
    Column(say("When"), "created_at"),
    Column(say("Digest of its inputs"), "case_sha256"),
)


def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    rows = rfp.evaluations.select_related("job", "requested_by").defer("case_json")
    table, template = Table(request, say("Evaluations"), rows, _COLUMNS), "procurement/evaluations.html"
    return table.download() or rfp_page(request, rfp, template, "evaluations", evaluations=table)


@require_POST
def start(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    return redirect(
        attempt(request, lambda: evaluations.start_evaluation(access.actor_of(request), rfp)) or rfp
    )


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    if evaluation.job.state == JobState.DONE:
        return redirect("reports:ranking", pk=pk)
    return rfp_page(
        request, evaluation.rfp, "procurement/progress.html", "evaluations", evaluation=evaluation
    )


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    evaluations.retry_evaluation(access.actor_of(request), evaluation)
    return redirect(evaluation)
