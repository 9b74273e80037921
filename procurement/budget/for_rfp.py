"""What the market asks for an RFP's own workload, on the RFP's own terms."""

import datetime
from typing import Any

from django.utils import timezone

from catalog.market.deployed import market
from catalog.market.prices import Market
from procurement.budget.answer import Estimate
from procurement.budget.estimate import priced
from procurement.budget.indicative import Draft
from procurement.budget.question import Question
from procurement.budget.service import with_current_facts
from tco.case import Case, InferenceWorkload, TrainingWorkload, Workload
from tco.problems import BadInput
from tco.words import say


class _RfpDraft(Draft):
    def __init__(
        self, question: Question, prices: Market, today: datetime.date, real: Case, work: Workload
    ) -> None:
        self.real, self.real_work = real, work
        super().__init__(question, prices, today)

    def _start(self) -> datetime.date:
        return self.real.rfp.start

    def workload(self) -> dict[str, Any]:
        return self.real_work.dump() | {"model": self.question.known_as}

    def terms(self) -> dict[str, Any]:
        terms = super().terms()
        kept = {
            "title",
            "currency",
            "as_of",
            "start",
            "months",
            "discount_rate",
            "price_change",
            "speed_gain",
        }
        rfp = {name: value for name, value in self.real.rfp.dump().items() if name in kept}
        return terms | {"rfp": rfp | {"fx": terms["rfp"]["fx"]}}


def market_for(case: Case, work: Workload, country: str | None) -> Estimate:
    """Raises `BadInput` with the reason where the data gives none."""
    if country is None:
        raise BadInput("", say("Give the buyer's country to see the market's range."))
    question, today = _question(case, work, country), timezone.localdate()
    return priced(_RfpDraft(question, market(country, today), today, case, work), with_current_facts)


def _question(case: Case, work: Workload, country: str) -> Question:
    asked: dict[str, Any]
    if isinstance(work, InferenceWorkload):
        asked = {"work": "chat", "volume": work.accepted_tokens_per_month, "unit": "tokens_per_month"}
    elif isinstance(work, TrainingWorkload):
        kind = "fine-tuning" if work.trained_share < 1 else "pre-training"
        asked = {"work": kind, "volume": work.tokens, "unit": "tokens_per_run"}
        asked |= {"total_params": work.active_params}
    else:
        raise BadInput("", say("The data gives no figure for this."))
    if work.shape:
        asked |= {"total_params": work.shape.total_params, "active_params": work.shape.params_per_token}
    allowed = case.sourcing.residency if case.sourcing else ()
    dollar = case.rfp.fx.get("USD") if case.rfp.currency != "USD" else None
    asked |= {"model": work.model, "country": country, "parent_country": case.buyer.parent_country}
    asked |= {"currency": case.rfp.currency, "usd_rate": dollar and dollar.rate}
    asked |= {"term_months": 12 if case.rfp.months < 36 else None}
    return Question.load(asked | {"in_country": bool(allowed) and "US" not in allowed})
