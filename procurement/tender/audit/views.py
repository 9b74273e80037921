from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from core import files
from core.forms.kinds import asked_in
from core.tables import Column, Table
from procurement.records import access
from procurement.tender.audit import archive, trail
from procurement.web.pages import attempt, rfp_page
from tco.problems import BadInput
from tco.words import say

_EVENTS = (
    Column(say("When"), "created_at"),
    Column(say("Who"), "actor_name", choice=True),
    Column(say("Action"), "action", choice=True),
    Column(say("Subject"), "subject"),
)
_ARCHIVES = (
    Column(say("Archive"), "file__name"),
    Column(say("Made"), "created_at"),
    Column(say("Size"), "file__size_bytes", numeric=True),
    Column("SHA-256", "file__sha256"),
)


@require_safe
def page(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), access.rfp_for(request.user, pk)
    try:
        period = asked_in(
            trail.Filters, {name: request.GET.get(name, "") for name in ("since", "until", "catalog")}
        )
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("procurement:audit", pk)
    events = Table(request, say("Events"), trail.events(actor, rfp, period), _EVENTS)
    # The table's own file would leave out the changes, and nobody would know that it was taken.
    if request.GET.get("export", "").strip() == "csv":
        rows: Any = events.page.paginator.object_list
        return trail.export(actor, rfp, rows, {"query": request.GET.urlencode()})
    made = rfp.archives.select_related("file")
    archives = Table(request, say("Archives"), made, _ARCHIVES, prefix="archives-")
    return archives.download() or rfp_page(
        request,
        rfp,
        "procurement/audit/trail.html",
        "audit",
        events=events,
        job=archive.latest_job(rfp),
        archives=archives,
    )


@require_POST
def make_archive(request: HttpRequest, pk: int) -> HttpResponse:
    attempt(request, lambda: archive.request(access.actor_of(request), access.rfp_for(request.user, pk)))
    return redirect("procurement:audit", pk)


@require_safe
def download(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    return files.download(get_object_or_404(rfp.archives, pk=item).file)


urlpatterns = [
    path("rfps/<int:pk>/audit/", page, name="audit"),
    path("rfps/<int:pk>/archives/", make_archive, name="archive_new"),
    path("rfps/<int:pk>/archives/<int:item>/", download, name="archive"),
]
