from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path, reverse
from django.views.decorators.http import require_POST, require_safe

from core import files
from core.forms.form import RecordForm, Stale
from procurement.diligence.proof import evidence, service
from procurement.diligence.proof.citing import Citing
from procurement.models import Offer
from procurement.records import access, offers
from procurement.web.pages import attempt, editable_rfp, facts_of, form_page, layout_for, rfp_page, uploads
from tco.case.fabric import Fabric
from tco.case.proof import Proof, ProofCheck
from tco.proof.commands import SYSTEM_COMMANDS, benchmark_commands
from tco.proof.items import ITEMS, STATUSES
from tco.records import Record
from tco.words import say

SECTIONS: dict[str, type[Record]] = {"fabric": Fabric, "proof": Proof}


def _address(offer: Offer) -> str:
    return reverse("procurement:offer_proof", args=[offer.rfp_id, offer.pk])


@require_safe
def checklist(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    offer = get_object_or_404(rfp.offers, pk=item)
    found, layout, fabric = service.statuses(offer), layout_for(rfp), offer.record().fabric
    proof = {key: value for key, value in offer.spec.get("proof", {}).items() if key != "checks"}
    answers = {key: value for key, value in offer.spec.get("fabric", {}).items() if key != "tests"}
    if "soak" in proof:
        proof["soak"] = {key: value for key, value in proof["soak"].items() if key != "series"}
    context = {
        "offer": offer,
        "checks": [(each, ITEMS[each.id][1], *STATUSES[each.status]) for each in found],
        "shown": sum(each.status == "shown" for each in found),
        "stored": {file.sha256 for file in evidence.files_of(offer)},
        "trial": facts_of(Proof, proof, layout),
        "answers": facts_of(Fabric, answers, layout),
        "tests": fabric.tests if fabric else (),
        "commands": [(lot, benchmark_commands(lot.record())) for lot in rfp.workloads.all()],
        "system_commands": SYSTEM_COMMANDS,
    }
    return rfp_page(request, rfp, "procurement/proof/checklist.html", "offers", **context)


def check(request: HttpRequest, pk: int, item: int, name: str) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    offer = get_object_or_404(rfp.offers, pk=item)
    if name not in ITEMS:
        raise Http404
    stored = offers.part_of(offer.spec, "proof", "checks", name)
    form = RecordForm(request, ProofCheck, stored, version=offer.version)
    citing = Citing(request, offer, stored)

    def save(typed: dict[str, Any], version: int) -> Offer:
        data = {key: value for key, value in typed.items() if key not in ("files", "system")}
        actor = access.actor_of(request)
        return service.set_check(
            actor, offer, name, data | citing.files(), uploads(request, "uploads"), version
        )

    if form.submit(save, say("The check is saved.")):
        return redirect(_address(offer))
    heading, intro = ITEMS[name]
    context = {"offer": offer, "form": form, **citing.shown()}
    texts = {"heading": heading, "intro": intro, "cancel_url": _address(offer)}
    return rfp_page(request, rfp, "procurement/proof/check.html", "offers", **context, **texts)


def section(request: HttpRequest, pk: int, item: int, name: str) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    offer = get_object_or_404(rfp.offers, pk=item)
    form = RecordForm(request, SECTIONS[name], offer.spec.get(name), version=offer.version)
    if saved := form.submit(lambda data, version: offers.set_section(actor, offer, name, data, version)):
        messages.success(request, say("Saved as revision {0}.", saved.version))
        return redirect(_address(offer))
    heading = say("The fabric of {0}", offer) if name == "fabric" else say("The trial of {0}", offer)
    intro = say("Leave blank what nobody has answered.")
    return form_page(request, rfp, form, "offers", heading=heading, intro=intro, cancel_url=_address(offer))


@require_POST
def remove_test(request: HttpRequest, pk: int, item: int, version: int, position: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    offer = get_object_or_404(rfp.offers, pk=item)
    try:
        attempt(
            request,
            lambda: service.remove_test(actor, offer, position, version),
            say("The test is taken off."),
        )
    except Stale:
        messages.error(
            request, say("Nothing was changed. The offer was revised meanwhile, so check the list again.")
        )
    return redirect(_address(offer))


@require_safe
def download(request: HttpRequest, pk: int, item: int, sha256: str) -> HttpResponse:
    offer = get_object_or_404(access.rfp_for(request.user, pk).offers, pk=item)
    return files.download(evidence.file_or_404(offer, sha256))


_offer = [
    path("proof/", checklist, name="offer_proof"),
    path("proof/edit/", section, {"name": "proof"}, name="offer_trial"),
    path("proof/checks/<slug:name>/", check, name="proof_check"),
    path("proof/files/<slug:sha256>/", download, name="proof_file"),
    path("fabric/", section, {"name": "fabric"}, name="offer_fabric"),
    path("fabric/<int:version>/tests/<int:position>/remove/", remove_test, name="fabric_test_remove"),
]
urlpatterns = [path("rfps/<int:pk>/offers/<int:item>/", include(_offer))]
