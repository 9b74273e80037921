"""The list of RFPs, and an RFP's terms, import and export."""

from functools import partial

from django.db.models import Count, Q
from django.http import HttpResponse
from django.utils import timezone

from core.forms.form import RecordForm
from core.models import Role
from core.tables import Column, Table
from procurement.models import Stage
from procurement.records import access, cases, rfps
from procurement.records.rules import ENDED
from procurement.web.pages import layout_for, uploads
from procurement.web.visits import RFP, Routes, Visit
from tco.problems import BadInput
from tco.words import say

every, one = Routes(), Routes(RFP, "overview", "rfp")
_COLUMNS = (
    Column(say("Title"), "spec__title"),
    Column(say("Stage"), "stage", choice=True, words=dict(Stage.choices)),
    Column(say("Needed by"), "spec__start"),
    Column(say("Offers"), "offer_count", numeric=True),
    Column(say("Your role"), "role", words=dict(Role.choices)),
)


@every.page("", "rfps")
def index(visit: Visit) -> HttpResponse:
    live = Count("offers", filter=Q(offers__withdrawn=False))
    rows = access.rfps_of(visit.actor).annotate(offer_count=live).order_by("-id")
    table = Table(visit.request, "RFPs", sorted(rows, key=lambda rfp: rfp.stage in ENDED), _COLUMNS)
    return visit.page("rfps.html", rfps=table, may_create=access.may_create_rfps(visit.actor))


@every.page("rfps/new/", "rfp_new")
def create(visit: Visit) -> HttpResponse:
    access.require_creator(visit.actor)
    today = {"rfp": {"as_of": timezone.localdate().isoformat()}}
    form = RecordForm(visit.request, rfps.Terms, today, layout=layout_for(None))
    rfp = form.submit(lambda data, _: rfps.create_rfp(visit.actor, data))
    return visit.leave(to=rfp) if rfp else visit.page("rfp_new.html", form=form)


@one.form("edit/", "rfp_edit", access.EVALUATORS)
def edit(visit: Visit) -> HttpResponse:
    actor, rfp, currency = visit.actor, visit.rfp, visit.rfp.currency
    closed = rfps.closed_to_finance() if access.role_in(actor, rfp) == Role.FINANCE else ()
    form = visit.form(rfps.Terms, rfp.terms, rfp.version, without=closed)
    if not form.submit(partial(rfps.update_rfp, actor, rfp), say("The terms are saved.")):
        return visit.form_page(form, say("Edit the terms"))
    if rfp.currency != currency:
        visit.warn(
            say(
                "Nothing was converted. Prices that name no currency, and all exchange rates, now "
                "count in {0} where they counted in {1}. Check each of them.",
                rfp.currency,
                currency,
            )
        )
    return visit.leave()


@every.page("rfps/import/", "rfp_import")
def import_file(visit: Visit) -> HttpResponse:
    access.require_creator(visit.actor)
    if not visit.posting:
        return visit.page("import.html")
    try:
        if not (chosen := uploads(visit.request, "case")):
            raise BadInput("", say("Choose a case file."))
        rfp = cases.import_case_file(visit.actor, *chosen[0], uploads(visit.request, "files"))
    except BadInput as error:
        return visit.page("import.html", problems=error.problems)
    return visit.leave(say("The case is imported."), rfp)


@one.page("export/", "rfp_export")
def export(visit: Visit) -> HttpResponse:
    try:
        return cases.download(visit.actor, visit.rfp)
    except BadInput as error:
        return visit.turn_back(say("The RFP can't be exported as it stands. {0}", error))
