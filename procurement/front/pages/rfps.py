"""The list of RFPs, and an RFP's terms, import and export."""

from dataclasses import replace

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from core.forms.form import RecordForm
from core.models import Role
from core.tables import Column, Table
from procurement.models import Stage
from procurement.records import access, cases, rfps
from procurement.web.pages import form_page, layout_for, uploads
from tco.problems import BadInput, Problem
from tco.words import say

_COLUMNS = (
    Column(say("Title"), "spec__title"),
    Column(say("Stage"), "stage", choice=True, words=dict(Stage.choices)),
    Column(say("Needed by"), "spec__start"),
    Column(say("Offers"), "offer_count", numeric=True),
    Column(say("Your role"), "role", words=dict(Role.choices)),
)


def index(request: HttpRequest) -> HttpResponse:
    actor = access.actor_of(request)
    rows = access.rfps_of(actor).annotate(offer_count=Count("offers", filter=Q(offers__withdrawn=False)))
    table = Table(request, "RFPs", list(rows.order_by("-id")), _COLUMNS)
    context = {"rfps": table, "may_create": access.may_create_rfps(actor)}
    return table.download() or render(request, "procurement/rfps.html", context)


def create(request: HttpRequest) -> HttpResponse:
    actor = access.actor_of(request)
    access.require_creator(actor)
    today = {"rfp": {"as_of": timezone.localdate().isoformat()}}
    form = RecordForm(request, rfps.Terms, today, layout=layout_for(None))
    if rfp := form.submit(lambda data, _: rfps.create_rfp(actor, data)):
        return redirect(rfp)
    return render(request, "procurement/rfp_new.html", {"form": form})


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    actor, rfp = access.actor_of(request), access.rfp_for(request.user, pk)
    layout, currency = layout_for(rfp), rfp.currency
    if access.require(actor, rfp, *access.EVALUATORS) == Role.FINANCE:
        layout = replace(layout, without=rfps.closed_to_finance())
    form = RecordForm(request, rfps.Terms, rfp.terms, version=rfp.version, layout=layout)
    if not form.submit(lambda data, version: rfps.update_rfp(actor, rfp, data, version)):
        return form_page(
            request, rfp, form, "overview", heading=say("Edit the terms"), cancel_url=rfp.get_absolute_url()
        )
    messages.success(request, say("The terms are saved."))
    if rfp.currency != currency:
        messages.warning(
            request,
            say(
                "Nothing was converted. Prices that name no currency, and all exchange rates, now "
                "count in {0} where they counted in {1}. Check each of them.",
                rfp.currency,
                currency,
            ),
        )
    return redirect(rfp)


def import_file(request: HttpRequest) -> HttpResponse:
    actor = access.actor_of(request)
    access.require_creator(actor)
    problems: tuple[Problem, ...] = ()
    if request.method == "POST":
        try:
            if not (chosen := uploads(request, "case")):
                raise BadInput("", say("Choose a case file."))
            rfp = cases.import_case_file(actor, *chosen[0], uploads(request, "files"))
        except BadInput as error:
            problems = error.problems
        else:
            messages.success(request, say("The case is imported."))
            return redirect(rfp)
    return render(request, "procurement/import.html", {"problems": problems})


def export(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    try:
        return cases.download(access.actor_of(request), rfp)
    except BadInput as error:
        messages.error(request, say("The RFP can't be exported as it stands. {0}", error))
        return redirect(rfp)
