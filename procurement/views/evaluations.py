"""Starting an evaluation and following its progress."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from core.models import JobState
from procurement import access, evaluations
from procurement.views.common import attempt, rfp_page


def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    rows = rfp.evaluations.select_related("job", "requested_by").defer("case_json")
    return rfp_page(request, rfp, "procurement/evaluations.html", "evaluations", evaluations=rows)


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
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    evaluations.cancel_evaluation(access.actor_of(request), evaluation)
    return redirect(evaluation)


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    evaluation = access.evaluation_for(request.user, pk)
    evaluations.retry_evaluation(access.actor_of(request), evaluation)
    return redirect(evaluation)
