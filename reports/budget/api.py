from django.http import HttpResponse

from core.api.endpoint import Endpoint, Json
from core.api.shapes import FILE, describe, shape
from core.files import attachment
from procurement.budget import service
from procurement.budget.answer import Estimate
from procurement.budget.question import Question
from procurement.budget.yardstick import BidPlace, PastAward, compared, past_awards
from procurement.records import access
from reports.budget.pdf import budget_pdf

_FIELDS = {name: (field.annotation, field) for name, field in Estimate.model_fields.items()}
Budget = shape("BudgetEstimate", **_FIELDS, past_awards=list[PastAward])
Compared = shape(
    "BidsAgainstBudget",
    estimate=Estimate | None,
    budget=float | None,
    currency=str,
    bids=list[BidPlace],
    note=str | None,
)


class _Asked(Endpoint):
    query = tuple(Question.model_fields)

    def question(self) -> Question:
        return Question.load(
            {name: text for name, text in self.request.query_params.items() if str(text).strip()}
        )


class BudgetView(_Asked, at="estimate/", name="api-estimate"):
    @describe(Budget)
    def get(self) -> Json:
        """Own, reserve, on demand and API, from market data. Needs work, model, volume, unit and country."""
        question = self.question()
        awards = [each.dump() for each in past_awards(self.actor, question.model, question.trains)]
        return service.budget(question).model_dump(mode="json") | {"past_awards": awards}


class BudgetPdf(_Asked, at="estimate/pdf/", name="api-estimate-pdf"):
    @describe(FILE)
    def get(self) -> HttpResponse:
        """The same estimate on one page."""
        question = self.question()
        return attachment(budget_pdf(question, service.budget(question)), "estimate.pdf", "application/pdf")


class BudgetRfp(Endpoint, at="estimate/rfp/", name="api-estimate-rfp"):
    @describe(shape("RfpFromEstimate", id=int, url=str), 201, takes=Question)
    def post(self) -> Json:
        """A new RFP that keeps the estimate as its yardstick. It has no offers."""
        access.require_creator(self.actor)
        rfp = service.start_rfp(self.actor, self.read(Question))
        return {"id": rfp.pk, "url": self.link("procurement_api:rfp", rfp.pk)}


class Yardstick(Endpoint, at="rfps/<int:pk>/budget/", name="api-yardstick"):
    @describe(Compared)
    def get(self, pk: int) -> Json:
        """Each evaluated bid against the market's range, and against the budget if the RFP began from one."""
        return compared(access.rfp_for(self.actor, pk)).model_dump(mode="json")
