from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.shapes import describe, shape
from procurement.front.asks import service
from procurement.records import access
from procurement.web.api import Endpoint


class Answers(Endpoint):
    @describe(shape("AnsweredOffer", offer=str, version=int), takes=service.Reply)
    def post(self, request: Request, pk: int) -> Response:
        """Write one of the `answers` of an option's `asks` into its offer. Evaluate again to rank it."""
        evaluation = access.evaluation_for(self.actor, pk)
        access.require(self.actor, evaluation.rfp, *access.EDITORS)
        offer = service.answer(self.actor, evaluation, self.body())
        return Response({"offer": offer.key, "version": offer.version})


urlpatterns = [path("evaluations/<int:pk>/answers/", Answers.as_view(), name="answers_to_asks")]
