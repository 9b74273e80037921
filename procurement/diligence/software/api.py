from django.shortcuts import get_object_or_404

from core.api.endpoint import Json
from core.api.shapes import Meta, describe, shape
from procurement.diligence.software import service
from procurement.models import Workload
from procurement.records.access import EDITORS
from procurement.web.api import RFP, Endpoint
from tco.case.software import Software
from tco.software.ratings import Rated

SoftwareShown = shape(
    "SoftwareShown",
    Software,
    platform=(Software.model_fields["platform"].annotation, None),
    ratings=dict[str, list[Rated]],
    meta=Meta,
)


class WorkloadSoftware(Endpoint, at=f"{RFP}workloads/<str:key>/software/", name="workload_software"):
    """A workload's software, with today's `ratings` of its packages by platform."""

    def show(self, row: Workload) -> Json:
        rated = service.ratings(row.record().software).items()
        ratings = {platform: [each.model_dump() for each in found] for platform, found in rated}
        meta = {"version": row.version, "url": self.url("workload_software", row.rfp_id, row.key)}
        return {**row.spec.get("software", {}), "ratings": ratings, "meta": meta}

    @describe(SoftwareShown)
    def get(self, pk: int, key: str) -> Json:
        return self.show(get_object_or_404(self.rfp().workloads, key=key))

    @describe(SoftwareShown, takes=Software)
    def put(self, pk: int, key: str) -> Json:
        row = get_object_or_404(self.rfp(*EDITORS).workloads, key=key)
        data, version = self.edit(row.spec.get("software", {}), row.version, "ratings")
        return self.show(service.set_software(self.actor, row, data, version))

    patch = put
