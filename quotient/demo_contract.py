"""The demonstration contract, in its seventh month. Its bills and counts are invented."""

import datetime
from decimal import Decimal

from contracts import service
from contracts.models import Contract
from contracts.standing import Standing
from core import jobs
from core.models import User
from procurement.evaluations import start_evaluation
from procurement.records.cases import import_case
from procurement.records.members import set_member
from quotient.demo import demo_case
from tco.case import Case
from tco.contract.periods import months_after

OFFER, WORKLOAD = "h200-reserved", "assistant"
_MONTHS = (
    # Of the promised demand, the share of tokens in time, and of the promised bill.
    (0.86, 0.98, 1),
    (0.91, 0.98, 1),
    (0.95, 0.97, 1),
    (0.94, 0.96, 1.03),
    (0.96, 0.96, 1.03),
    (0.97, 0.95, 1.03),
)


def _case(start: datetime.date) -> Case:
    data = demo_case(start - datetime.timedelta(days=120)).dump()
    (offer,) = (each for each in data["offers"] if each["id"] == OFFER)
    del data["criteria"]
    data["rfp"] |= {"title": "Demo: last year's reservation", "analysis": {"draws": 0}}
    data["workloads"] = [each for each in data["workloads"] if each["id"] == WORKLOAD]
    data["offers"] = [offer | {"evidence": {WORKLOAD: offer["evidence"][WORKLOAD]}}]
    return Case.load(data)


def load(users_by_role: dict[str, User]) -> Contract:
    lead, start = users_by_role["procurement"], months_after(datetime.date.today().replace(day=1), -6)
    rfp = import_case(lead, _case(start))
    for user in users_by_role.values():
        set_member(lead, rfp, user)
    evaluation = start_evaluation(lead, rfp)
    jobs.run(evaluation.job_id)
    contract = service.enter(lead, rfp, {"offer": OFFER})
    credits = [{"below": 0.999, "credit": 0.1}, {"below": 0.99, "credit": 0.25}]
    terms = {"accepted": start, "notice_days": 90, "claim_days": 60, "credits": credits}
    service.set_terms(lead, contract, terms)
    promise = Standing(contract).promise
    for period, (demand, in_time, price) in zip(promise.periods[1:], _MONTHS, strict=False):
        promised, quality = promise.promised, promise.alone(WORKLOAD).value("quality_pass_rate") or 1
        generated = promised.results[WORKLOAD][period.month] * 1e6 * demand / in_time / quality
        bills = {
            head: Decimal(f"{promised.costs[head][period.month] * by:.2f}")
            for head, by in (("vendor", price), ("staff", 1))
        }
        work = {"output_tokens": round(generated), "in_time_share": in_time, "quality_pass_rate": quality}
        service.type_month(lead, contract, {"month": period.name, "work": work, **bills})
    day = promise.periods[6].first + datetime.timedelta(days=11)
    service.add_outage(lead, contract, {"day": day, "time": "03:10", "minutes": 190, "ticket": "DEMO-1"})
    return contract
