"""Part of the demo, which can be awarded, and the calls that move it."""

from django.utils import timezone

from catalog.screening.models import PartyList
from core import jobs
from core.models import Job
from procurement import evaluations
from procurement.legal.export.service import determine
from procurement.records import cases, offers
from procurement.tender.signoff import blocking, service
from quotient.demo import demo_case
from tco.case import Case
from tests.export.deciding import CLEARED
from tests.procurement.building import add_team, person
from tests.screening.lists import load_list

WINNER, RIVAL = "b200-buy", "mi355x-buy"


def case_data(workloads=("assistant",), analysed=False):
    """The winner passes every gate but export. Its rival has conditions."""
    data = demo_case(timezone.localdate()).dump()
    data["rfp"]["analysis"] = {"draws": 0} if analysed else None
    data["workloads"] = [each for each in data["workloads"] if each["id"] in workloads]
    if "criteria" in data:
        data["criteria"]["lots"] = [
            each for each in data["criteria"]["lots"] if each["workload"] in workloads
        ]
    data["offers"] = [each for each in data["offers"] if each["id"] in (WINNER, RIVAL)]
    for offer in data["offers"]:
        offer["evidence"] = {name: offer["evidence"][name] for name in workloads}
    return data


def new_rfp(data=None, cleared=(WINNER, RIVAL), screened=True):
    if screened and not PartyList.objects.exists():
        load_list()
    rfp = cases.import_case(person("procurement"), Case.load(data or case_data()))
    add_team(rfp)
    for key in cleared:
        decide(rfp, key)
    return rfp


def decide(rfp, key=WINNER, ruling=CLEARED):
    determine(person("legal"), rfp.offers.get(key=key), None, ruling)


def revise(rfp, key=WINNER, **changes):
    offer = rfp.offers.get(key=key)
    offers.revise_offer(person("procurement"), offer, offer.spec | changes)


def evaluate(rfp):
    """Without the draft PDF, which takes seconds."""
    for job in Job.objects.filter(state="queued", handler__endswith=".screen"):
        jobs.run(job.pk)
    evaluation = evaluations.start_evaluation(person("procurement"), rfp)
    evaluations.compute({"evaluation": evaluation.pk}, lambda *_: None)()
    Job.objects.update(state="done")
    return evaluation


def propose(rfp, offer=WINNER, **more):
    choices = [{"workload": each.key, "offer": offer} for each in rfp.workloads.all()]
    data = {"evaluation": rfp.evaluations.first().number, "choices": choices}
    return service.propose(person("procurement"), rfp, data | more)


def sign(proposal, name, **more):
    data = {"decision": "approve", "result_sha256": proposal.result_sha256}
    return service.sign(person(name), proposal, data | more)


def approved(rfp, **more):
    evaluate(rfp)
    proposal = propose(rfp, **more)
    for role in ("procurement", "finance", "legal"):
        sign(proposal, role)
    return proposal


def award(proposal):
    return service.award(person("procurement"), proposal)


def blocked_by(proposal):
    return {each.code for each in blocking.blockers(proposal)}


def fleet_data():
    return case_data(("assistant", "training"))
