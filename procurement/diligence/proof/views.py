from functools import partial
from typing import Any

from django.http import Http404, HttpResponse

from core.forms.form import RecordForm, Stale
from procurement.diligence.proof import service
from procurement.diligence.proof.citing import Citing
from procurement.models import Offer
from procurement.records import offers
from procurement.web.pages import facts_of, layout_for, uploads
from procurement.web.visits import OFFER, Routes, Visit
from tco.case.fabric import Fabric
from tco.case.proof import Proof, ProofCheck
from tco.proof.commands import SYSTEM_COMMANDS, benchmark_commands
from tco.proof.items import ITEMS, STATUSES
from tco.records import Record
from tco.words import say

routes = Routes(OFFER, "offers", "offer_proof")


@routes.get("proof/", "offer_proof")
def checklist(visit: Visit) -> HttpResponse:
    offer = visit.offer
    found, layout, fabric = service.statuses(offer), layout_for(visit.rfp), offer.record().fabric
    proof = {key: value for key, value in offer.spec.get("proof", {}).items() if key != "checks"}
    answers = {key: value for key, value in offer.spec.get("fabric", {}).items() if key != "tests"}
    if "soak" in proof:
        proof["soak"] = {key: value for key, value in proof["soak"].items() if key != "series"}
    return visit.page(
        "proof/checklist.html",
        offer=offer,
        checks=[(each, ITEMS[each.id][1], *STATUSES[each.status]) for each in found],
        shown=sum(each.status == "shown" for each in found),
        stored=service.files_of(offer),
        trial=facts_of(Proof, proof, layout),
        answers=facts_of(Fabric, answers, layout),
        tests=fabric.tests if fabric else (),
        commands=[(lot, benchmark_commands(lot.record())) for lot in visit.rfp.workloads.all()],
        system_commands=SYSTEM_COMMANDS,
    )


@routes.form("proof/checks/<slug:name>/", "proof_check")
def check(visit: Visit, name: str) -> HttpResponse:
    if name not in ITEMS:
        raise Http404
    offer, stored = visit.offer, offers.part_of(visit.offer.spec, "proof", "checks", name)
    form, citing = RecordForm(visit.request, ProofCheck, stored, version=offer.version), Citing(visit, stored)

    def save(typed: dict[str, Any], version: int) -> Offer:
        data = {key: value for key, value in typed.items() if key not in ("files", "system")} | citing.files()
        return service.set_check(visit.actor, offer, name, data, uploads(visit.request, "uploads"), version)

    if form.submit(save):
        return visit.leave(say("The check is saved."))
    return visit.form_page(form, *ITEMS[name], template="proof/check.html", offer=offer, **citing.shown())


@routes.form("proof/edit/", "offer_trial", section="proof", record=Proof)
@routes.form("fabric/", "offer_fabric", section="fabric", record=Fabric)
def edit(visit: Visit, section: str, record: type[Record]) -> HttpResponse:
    offer = visit.offer
    form = RecordForm(visit.request, record, offer.spec.get(section), version=offer.version)
    if saved := form.submit(partial(offers.set_section, visit.actor, offer, section)):
        return visit.leave(say("Saved as revision {0}.", saved.version))
    heading = say("The fabric of {0}", offer) if record is Fabric else say("The trial of {0}", offer)
    return visit.form_page(form, heading, say("Leave blank what nobody has answered."))


@routes.button("fabric/<int:version>/tests/<int:position>/remove/", "fabric_test_remove")
def remove_test(visit: Visit, version: int, position: int) -> str | HttpResponse:
    try:
        service.remove_test(visit.actor, visit.offer, position, version)
    except Stale:
        why = say("Nothing was changed. The offer was revised meanwhile, so check the list again.")
        return visit.turn_back(why)
    return say("The test is taken off.")


@routes.get("proof/files/<slug:sha256>/", "proof_file")
def download(visit: Visit, sha256: str) -> HttpResponse:
    return visit.download(service.files_of(visit.offer).get(sha256))
