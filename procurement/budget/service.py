"""A budget on this deployment's data, and the RFP that follows from it."""

from django.db import transaction
from django.utils import timezone

from catalog import facts
from catalog.market.deployed import market
from core import audit
from core.models import User
from procurement.budget.answer import Estimate
from procurement.budget.estimate import estimate
from procurement.budget.indicative import Draft
from procurement.budget.question import Question
from procurement.models import Rfp, Site, Workload
from procurement.models.budgets import Yardstick
from procurement.records import access, parts, rfps
from tco.case import Case
from tco.records import changed


def with_current_facts(case: Case) -> Case:
    return changed(case, facts=facts.current(case))


def budget(question: Question) -> Estimate:
    today = timezone.localdate()
    prices = market(question.country, today)
    return estimate(question, prices, today, with_current_facts)


def start_rfp(actor: User, question: Question) -> Rfp:
    """With the estimate's terms, workload and site, and none of its offers."""
    access.require_creator(actor)
    today, found = timezone.localdate(), budget(question)
    draft = Draft(question, market(question.country, today), today)
    with transaction.atomic():
        rfp = rfps.create_rfp(actor, draft.terms())
        parts.add_part(actor, rfp, Workload, draft.workload())
        for site in draft.sites():
            parts.add_part(actor, rfp, Site, site)
        spec = {"question": question.dump(), "workload": draft.workload(), "estimate": found.dump()}
        row = Yardstick.objects.create(rfp=rfp, spec=spec)
        audit.record(actor, "rfp.budgeted", rfp.scope, row, after=question.dump())
    return rfp
