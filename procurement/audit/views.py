from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from core import files
from procurement import access
from procurement.audit import archive, trail
from procurement.views.common import attempt, rfp_page
from tco.problems import BadInput

PAGE_SIZE = 50


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), access.rfp_for(request.user, pk)
    every, problems = trail.events(actor, rfp, trail.Filters()), []
    try:
        filters = trail.Filters.of(request.GET)
    except BadInput as error:
        found, problems = every.none(), list(error.problems)
    else:
        if "csv" in request.GET:
            content = trail.export(actor, rfp, filters)
            return files.attachment(content, f"audit-{pk}.csv", "text/csv; charset=utf-8")
        found = trail.events(actor, rfp, filters)
    shown = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return rfp_page(
        request,
        rfp,
        "procurement/audit/trail.html",
        "audit",
        page=shown,
        rows=[(event, trail.changes(event)) for event in shown],
        problems=problems,
        people=every.order_by("actor_name").values_list("actor_name", flat=True).distinct(),
        actions=every.order_by("action").values_list("action", flat=True).distinct(),
        may_archive=access.role_in(actor, rfp) in archive.ARCHIVISTS,
        job=archive.latest_job(rfp),
        archives=rfp.archives.select_related("file"),
    )


@require_POST
def make_archive(request: HttpRequest, pk: int) -> HttpResponse:
    attempt(request, lambda: archive.request(access.actor_of(request), access.rfp_for(request.user, pk)))
    return redirect("procurement:audit", pk)


@require_safe
def download(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    access.require(request.user, rfp, *archive.ARCHIVISTS)
    return files.download(get_object_or_404(rfp.archives, pk=item).file)
