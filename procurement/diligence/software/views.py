from dataclasses import replace

from django.http import HttpResponse

from procurement.diligence.software import service
from procurement.web.pages import facts_of, layout_for
from procurement.web.visits import RFP, Routes, Visit
from tco.case.software import PLATFORMS, Software
from tco.software.ratings import STATUSES
from tco.words import say

routes = Routes(f"{RFP}workloads/<int:item>/software/", "workloads", "workload_software")


@routes.get("", "workload_software")
def index(visit: Visit) -> HttpResponse:
    workload = visit.row(visit.rfp.workloads)
    software = workload.record().software
    layout = replace(layout_for(visit.rfp), choices=service.PLATFORM_CHOICES)
    stated = {key: value for key, value in workload.spec.get("software", {}).items() if key != "dependencies"}
    rows = [
        (row[0], any(each.source for each in row), [(each, *STATUSES[each.status]) for each in row])
        for row in zip(*service.ratings(software).values(), strict=True)
    ]
    # Rated libraries first, then the unrated ones, then those that take no work.
    rows.sort(key=lambda row: (not row[1], row[0].status != "unknown"))
    facts = facts_of(Software, stated, layout) if software else None
    return visit.page(
        "software.html", workload=workload, facts=facts, platforms=PLATFORMS.values(), rows=rows
    )


@routes.form("edit/", "workload_software_edit")
def edit(visit: Visit) -> HttpResponse:
    row = visit.row(visit.rfp.workloads)
    form = visit.form(Software, row.spec.get("software"), row.version, choices=service.PLATFORM_CHOICES)
    if form.submit(lambda data, version: service.set_software(visit.actor, row, data, version)):
        return visit.leave(say("The software is saved."))
    return visit.form_page(form, say("The software of {0}", row))


@routes.button("mark/", "workload_software_mark")
def mark(visit: Visit) -> str:
    names = set(" ".join(visit.request.POST.getlist("packages")).split())
    service.mark_packages(visit.actor, visit.row(visit.rfp.workloads), names, visit.typed("use"))
    return say("The packages are saved.")
