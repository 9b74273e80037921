from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path, reverse
from django.views.decorators.http import require_POST, require_safe

from core.forms.form import RecordForm
from core.forms.schema import Layout
from procurement.diligence.software import service
from procurement.models import Rfp, Workload
from procurement.records import access
from procurement.web.pages import attempt, editable_rfp, facts_of, form_page, layout_for, rfp_page
from tco.case.software import PLATFORMS, Software
from tco.software.ratings import STATUSES
from tco.words import joined, say


def _address(workload: Workload) -> str:
    return reverse("procurement:workload_software", args=[workload.rfp_id, workload.pk])


def _layout(rfp: Rfp) -> Layout:
    return replace(layout_for(rfp), choices=service.PLATFORM_CHOICES)


@require_safe
def index(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    workload = get_object_or_404(rfp.workloads, pk=item)
    software = workload.record().software
    stated = {key: value for key, value in workload.spec.get("software", {}).items() if key != "dependencies"}
    rows = list(zip(*service.ratings(software).values(), strict=True))
    # Rated libraries first, then the unrated ones, then those that take no work.
    rows.sort(key=lambda row: (not any(each.source for each in row), row[0].status != "unknown"))
    context = {
        "workload": workload,
        "facts": facts_of(Software, stated, _layout(rfp)) if software else None,
        "platforms": PLATFORMS.values(),
        "rows": [
            (row[0], any(each.source for each in row), [(each, *STATUSES[each.status]) for each in row])
            for row in rows
        ],
    }
    return rfp_page(request, rfp, "procurement/software.html", "workloads", **context)


def edit(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    row = get_object_or_404(rfp.workloads, pk=item)
    form = RecordForm(request, Software, row.spec.get("software"), version=row.version, layout=_layout(rfp))
    if form.submit(lambda data, version: service.set_software(actor, row, data, version)):
        messages.success(request, say("The software is saved."))
        return redirect(_address(row))
    return form_page(
        request, rfp, form, "workloads", heading=say("The software of {0}", row), cancel_url=_address(row)
    )


@require_POST
def mark(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    row = get_object_or_404(rfp.workloads, pk=item)
    names, use = set(joined(request.POST.getlist("packages"), " ").split()), request.POST.get("use", "")
    attempt(request, lambda: service.mark_packages(actor, row, names, use), say("The packages are saved."))
    return redirect(_address(row))


_software = [
    path("", index, name="workload_software"),
    path("edit/", edit, name="workload_software_edit"),
    path("mark/", mark, name="workload_software_mark"),
]
urlpatterns = [path("rfps/<int:pk>/workloads/<int:item>/software/", include(_software))]
