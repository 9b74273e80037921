from django.http import HttpResponse

from core import files
from core.api.endpoint import Endpoint, Json
from core.api.shapes import FILE, describe, list_of, shape
from procurement.records import access
from reports.awarded import result_of
from reports.negotiation.sheet import XLSX, VendorTargets, vendor_sheet
from reports.negotiation.what_if import for_all_the_work, outcomes
from tco.case.analysis import WhatIf

_Cost = shape(
    "WhatIfCost",
    offer=str,
    workload=str,
    site=str | None,
    cost_per_result=float | None,
    cheapest=bool,
    recommended=bool,
    ranked=bool,
    share_served=float,
    failed_gates=list[str],
)


class WhatIfView(Endpoint, at="evaluations/<int:pk>/what-if/", name="api-what-if"):
    """Each option's cost per result under the changes. Nothing is stored."""

    @describe(shape("WhatIfCosts", options=list_of(_Cost), ways=list[Json]), takes=WhatIf)
    def post(self, pk: int) -> Json:
        evaluation = access.evaluation_for(self.request.user, pk)
        result = result_of(evaluation)
        options = [
            {
                "offer": option.offer,
                "workload": workload,
                "site": option.site,
                "cost_per_result": outcome.costs[at],
                "cheapest": at == outcome.winner,
                "recommended": at == outcome.recommended,
                "ranked": outcome.ranked[at],
                "share_served": outcome.served[at],
                "failed_gates": outcome.failed[at],
            }
            for workload, outcome in outcomes(evaluation.case(), result, self.request.data).items()
            for at, option in enumerate(result.of_workload(workload))
        ]
        whole = for_all_the_work(evaluation.case(), result, self.request.data)
        ways = [
            {
                "lots": [lot.model_dump(include={"workload", "offer", "site", "shared"}) for lot in way.lots],
                "present_cost": whole.costs[at],
                "cheapest": at == whole.winner,
                "share_served": whole.served[at],
                "failed_gates": whole.failed[at],
            }
            for at, way in enumerate(result.ways.found if result.ways else ())
            if whole
        ]
        return {"options": options, "ways": ways}


class TargetsView(Endpoint, at="evaluations/<int:pk>/targets/", name="api-targets"):
    """A workbook for one vendor, with only the targets that are sent."""

    @describe(FILE, takes=VendorTargets)
    def post(self, pk: int) -> HttpResponse:
        evaluation = access.evaluation_for(self.request.user, pk)
        return files.attachment(*vendor_sheet(self.actor, evaluation, self.request.data), XLSX)
