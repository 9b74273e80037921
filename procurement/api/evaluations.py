from rest_framework.request import Request
from rest_framework.response import Response

from procurement import access, evaluations
from procurement.api.base import Endpoint, Json
from procurement.models import Evaluation


class _EvaluationEndpoint(Endpoint):
    def show(self, evaluation: Evaluation) -> Json:
        job, url = evaluation.job, self.url("evaluation", evaluation.pk)
        return {
            "id": evaluation.pk,
            "rfp": evaluation.rfp_id,
            "number": evaluation.number,
            "state": job.state,
            "progress": job.progress,
            "message": job.message,
            "error": job.error,
            "case_sha256": evaluation.case_sha256,
            "requested_by": evaluation.requested_by.username,
            "created_at": evaluation.created_at,
            "meta": {"url": url, "result": f"{url}result/", "pdf": f"{url}pdf/"},
        }

    def accepted(self, evaluation: Evaluation) -> Response:
        shown = self.show(evaluation)
        return Response(shown, 202, headers={"Location": shown["meta"]["url"]})


class EvaluationList(_EvaluationEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        rows = self.rfp().evaluations.select_related("job", "requested_by").defer("case_json")
        return self.page(rows, self.show)

    def post(self, request: Request, pk: int) -> Response:
        return self.accepted(evaluations.start_evaluation(self.actor, self.rfp()))


class EvaluationDetail(_EvaluationEndpoint):
    def get(self, request: Request, pk: int) -> Response:
        return Response(self.show(access.evaluation_for(self.actor, pk)))


class EvaluationCancel(_EvaluationEndpoint):
    def post(self, request: Request, pk: int) -> Response:
        evaluation = access.evaluation_for(self.actor, pk)
        evaluations.cancel_evaluation(self.actor, evaluation)
        return Response(self.show(evaluation))


class EvaluationRetry(_EvaluationEndpoint):
    def post(self, request: Request, pk: int) -> Response:
        evaluation = access.evaluation_for(self.actor, pk)
        evaluations.retry_evaluation(self.actor, evaluation)
        return self.accepted(evaluation)
