from typing import Any

from django.http import HttpResponse

from core.forms.kinds import asked_in
from core.tables import Column, Table
from procurement.tender.audit import archive, trail
from procurement.web.visits import RFP, Routes, Visit
from tco.problems import BadInput
from tco.words import say

routes = Routes(RFP, "audit")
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


@routes.get("audit/", "audit")
def page(visit: Visit) -> HttpResponse:
    actor, rfp, asked = visit.actor, visit.rfp, visit.request.GET
    try:
        period = asked_in(trail.Filters, {key: asked.get(key, "") for key in ("since", "until", "catalog")})
    except BadInput as error:
        return visit.turn_back(str(error))
    events = Table(visit.request, say("Events"), trail.events(actor, rfp, period), _EVENTS)
    # The table's own file would leave out the changes, and nobody would know that it was taken.
    if asked.get("export", "").strip() == "csv":
        rows: Any = events.page.paginator.object_list
        return trail.export(actor, rfp, rows, {"query": asked.urlencode()})
    made = rfp.archives.select_related("file")
    archives = Table(visit.request, say("Archives"), made, _ARCHIVES, prefix="archives-")
    return visit.page("audit/trail.html", events=events, job=archive.latest_job(rfp), archives=archives)


@routes.button("archives/", "archive_new", roles=())
def make_archive(visit: Visit) -> HttpResponse:
    archive.request(visit.actor, visit.rfp)
    return visit.leave()


@routes.get("archives/<int:item>/", "archive")
def download(visit: Visit) -> HttpResponse:
    return visit.download(visit.row(visit.rfp.archives).file)
