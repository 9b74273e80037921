from dataclasses import replace
from typing import Any, cast

from django.urls import reverse

from core.forms.schema import Layout
from core.models import User
from formats.dependencies.listing import Dependencies
from formats.finding import Found
from procurement.diligence.software import service
from procurement.intake.imports.base import Applied, Staged
from procurement.intake.measurements.attaching import MeasurementImporter
from procurement.models.imports import ImportItem
from tco.case import WORKLOADS
from tco.case.software import Dependency
from tco.words import say


class DependenciesImporter(MeasurementImporter):
    kind = Dependencies.kind
    noun = say("Dependency list")
    questions = service.ListAnswers
    intro = say(
        "Each package is rated for every offer's platform. Your engineers know the numbers of kernels."
    )
    joins_loose_files = True
    workload_kinds = tuple(WORKLOADS)

    def stage(self, found: Found) -> Staged:
        packages = cast(Dependencies, found.reading).packages
        return Staged(
            summary=say("Packages: {0}.", len(packages)),
            data=[each.dump() for each in packages],
            columns=(say("Package"), say("Version"), say("Use")),
            rows=[(each.name, each.version or "–", each.use) for each in packages],
        )

    def layout(self, item: ImportItem) -> Layout:
        layout = super().layout(item)
        return replace(layout, choices={**layout.choices, **service.PLATFORM_CHOICES})

    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        said = service.ListAnswers.load(answers)
        packages = [Dependency.load(each) for each in item.data]
        workload = service.add_packages(actor, self.workload(item, said.workload), packages, said)
        address = reverse("procurement:workload_software", args=[item.rfp_id, workload.pk])
        return Applied(say("The packages are added to {0}.", workload), address)
