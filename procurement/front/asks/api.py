from core.api.endpoint import Json
from core.api.shapes import describe, shape
from procurement.front.asks import service
from procurement.records import access
from procurement.web.api import Endpoint


class Answers(Endpoint, at="evaluations/<int:pk>/answers/", name="answers_to_asks"):
    @describe(shape("AnsweredOffer", offer=str, version=int), takes=service.Reply)
    def post(self, pk: int) -> Json:
        """Write one of the `answers` of an option's `asks` into its offer. Evaluate again to rank it."""
        evaluation = access.evaluation_for(self.actor, pk)
        access.require(self.actor, evaluation.rfp, *access.EDITORS)
        offer = service.answer(self.actor, evaluation, self.body())
        return {"offer": offer.key, "version": offer.version}
