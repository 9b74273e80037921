"""Starting an evaluation and following its progress."""

from django.http import HttpResponse
from django.shortcuts import redirect

from core.models import JobState
from core.tables import Column, Table
from procurement import evaluations
from procurement.records import access
from procurement.web.visits import RFP, Routes, Visit
from tco.words import say

routes = Routes("evaluations/<int:pk>/", "evaluations", "evaluation")
_COLUMNS = (
    Column(say("Evaluation"), "number"),
    Column(say("State"), "job__state", choice=True, words=dict(JobState.choices)),
    Column(say("Asked for by"), "requested_by__username", choice=True),
    Column(say("When"), "created_at"),
    Column(say("Digest of its inputs"), "case_sha256"),
)


@Routes(RFP, "evaluations").page("evaluations/", "evaluations")
def index(visit: Visit) -> HttpResponse:
    rows = visit.rfp.evaluations.select_related("job", "requested_by").defer("case_json")
    table = Table(visit.request, say("Evaluations"), rows, _COLUMNS)
    return visit.page("evaluations.html", evaluations=table)


@Routes(RFP, home="rfp").button("evaluate/", "evaluate", access.EVALUATORS)
def start(visit: Visit) -> HttpResponse:
    return redirect(evaluations.start_evaluation(visit.actor, visit.rfp))


@routes.page("progress/", "evaluation")
def progress(visit: Visit) -> HttpResponse:
    evaluation = access.evaluation_for(visit.actor, visit.pk)
    if evaluation.job.state == JobState.DONE:
        return redirect("reports:ranking", pk=visit.pk)
    visit.rfp = evaluation.rfp
    return visit.page("progress.html", evaluation=evaluation, first=evaluations.first_look_of(evaluation.job))


@routes.button("retry/", "evaluation_retry")
def retry(visit: Visit) -> HttpResponse:
    evaluations.retry_evaluation(visit.actor, access.evaluation_for(visit.actor, visit.pk))
    return visit.leave()
