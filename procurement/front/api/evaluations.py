from datetime import datetime

from core.api import filters, jobs
from core.api.endpoint import Json
from core.api.shapes import Page, describe, shape, shown
from core.models import JobState
from procurement import evaluations
from procurement.models import Evaluation
from procurement.records import access
from procurement.web.api import RFP, Endpoint

EvaluationShown = shape(
    "Evaluation",
    id=int,
    rfp=int,
    number=int,
    **jobs.PROGRESS,
    case_sha256=str,
    requested_by=str,
    created_at=datetime,
    meta=shape("EvaluationLinks", url=str, job=str, result=str, pdf=str),
)
EvaluationStanding = shape("EvaluationStanding", EvaluationShown, current=bool)


class _EvaluationEndpoint(Endpoint):
    def show(self, evaluation: Evaluation) -> Json:
        job, url = evaluation.job, self.url("evaluation", evaluation.pk)
        meta = {"url": url, "job": self.link("api-job", job.pk)}
        meta |= {part: f"{url}{part}/" for part in ("result", "pdf")}
        own = {"rfp": evaluation.rfp_id, "requested_by": evaluation.requested_by.username, "meta": meta}
        return shown(EvaluationShown, evaluation, **own, **jobs.progress_of(job))


class EvaluationList(_EvaluationEndpoint, at=f"{RFP}evaluations/", name="evaluations"):
    filters = {"state": filters.choice("job__state", JobState.values)}

    @describe(Page(EvaluationShown))
    def get(self, pk: int) -> Json:
        rows = self.rfp().evaluations.select_related("job", "requested_by").defer("case_json")
        return self.page(rows, self.show)

    @describe(EvaluationShown, 202)
    def post(self, pk: int) -> Json:
        return self.show(evaluations.start_evaluation(self.actor, self.rfp()))


class EvaluationDetail(_EvaluationEndpoint, at="evaluations/<int:pk>/", name="evaluation"):
    @describe(EvaluationStanding)
    def get(self, pk: int) -> Json:
        """`current`: it is done, and the inputs, the catalog and the method have not changed since."""
        evaluation = access.evaluation_for(self.actor, pk)
        current = evaluation.job.state == JobState.DONE and evaluations.is_current(evaluation)
        return self.show(evaluation) | {"current": current}


class EvaluationCancel(_EvaluationEndpoint, at="evaluations/<int:pk>/cancel/", name="evaluation_cancel"):
    @describe(EvaluationShown)
    def post(self, pk: int) -> Json:
        evaluation = access.evaluation_for(self.actor, pk)
        evaluations.cancel_evaluation(self.actor, evaluation)
        return self.show(evaluation)


class EvaluationRetry(_EvaluationEndpoint, at="evaluations/<int:pk>/retry/", name="evaluation_retry"):
    @describe(EvaluationShown, 202)
    def post(self, pk: int) -> Json:
        evaluation = access.evaluation_for(self.actor, pk)
        evaluations.retry_evaluation(self.actor, evaluation)
        return self.show(evaluation)
