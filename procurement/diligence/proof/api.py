"""The checklist, its evidence and the benchmark commands. Fabric answers are a part of the offer."""

from dataclasses import asdict

from django.shortcuts import get_object_or_404
from rest_framework.parsers import MultiPartParser

from core.api.endpoint import Json
from core.api.shapes import FILE, Files, Meta, describe, shape
from procurement.diligence.proof import service
from procurement.models import Offer
from procurement.records import offers
from procurement.records.access import EDITORS
from procurement.web.api import OFFER, RFP, Endpoint
from procurement.web.pages import uploads
from tco.case.proof import ProofCheck
from tco.proof.commands import SYSTEM_COMMANDS, benchmark_commands
from tco.proof.items import ItemStatus

Checks = shape("Checklist", checks=list[ItemStatus], meta=Meta)
CommandsShown = shape("BenchmarkCommands", workload=list[Json], system=list[Json])


class _ProofEndpoint(Endpoint):
    def tag(self) -> int:
        return self.offer().version

    def show(self, offer: Offer) -> Json:
        meta = {"version": offer.version, "url": self.url("offer_proof", offer.rfp_id, offer.key)}
        return {"checks": [status.dump() for status in service.statuses(offer)], "meta": meta}


class Checklist(_ProofEndpoint, at=f"{OFFER}proof/", name="offer_proof"):
    @describe(Checks)
    def get(self, pk: int, key: str) -> Json:
        return self.show(self.offer())


class Check(_ProofEndpoint, at=f"{OFFER}proof/checks/<slug:name>/", name="proof_check"):
    compared = ("delete",)  # an edit is refused only if this same check has changed

    @describe(Checks, takes=ProofCheck)
    def put(self, pk: int, key: str, name: str) -> Json:
        offer = self.offer(*EDITORS)
        data, version = self.edit(offers.part_of(offer.spec, "proof", "checks", name), offer.version)
        return self.show(service.set_check(self.actor, offer, name, data, version=version))

    patch = put

    @describe()
    def delete(self, pk: int, key: str, name: str) -> None:
        service.set_check(self.actor, self.offer(*EDITORS), name, {})


class CheckFiles(_ProofEndpoint, at=f"{OFFER}proof/checks/<slug:name>/files/", name="proof_check_files"):
    parser_classes = [MultiPartParser]

    @describe(Checks, form=Files)
    def post(self, pk: int, key: str, name: str) -> Json:
        offer = self.offer(*EDITORS)
        return self.show(service.attach(self.actor, offer, name, uploads(self.request, "files")))


class EvidenceFile(_ProofEndpoint, at=f"{OFFER}proof/files/<slug:sha256>/", name="proof_file"):
    @describe(FILE)
    def get(self, pk: int, key: str, sha256: str) -> object:
        return service.files_of(self.offer()).get(sha256)


class Commands(Endpoint, at=f"{RFP}workloads/<str:key>/commands/", name="workload_commands"):
    @describe(CommandsShown)
    def get(self, pk: int, key: str) -> Json:
        workload = get_object_or_404(self.rfp().workloads, key=key).record()
        own, shared = map(asdict, benchmark_commands(workload)), map(asdict, SYSTEM_COMMANDS)
        return {"workload": list(own), "system": list(shared)}
