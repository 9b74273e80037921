"""Offers: the list, one offer and its form."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from catalog import current
from core.forms.form import RecordForm
from core.forms.schema import Layout, control_for
from core.tables import Column, Table
from procurement.models import Offer, Workload
from procurement.records import access, offers, queries
from procurement.records.offers import unpriced
from procurement.records.provenance import without_outdated
from procurement.web.pages import attempt, editable_rfp, facts_of, form_page, layout_for, rfp_page
from tco import case
from tco.words import joined, say, titled

_INTRO = say(
    "Enter the quote as it was given. Each of hardware, network, storage, software, support and "
    "engineering must be priced, included or not needed before the offer can be ranked."
)
_LINE_COLUMNS = ("category", "description", "amount", "currency", "per", "every", "quantity")
_COLUMNS = (
    Column(say("Offer"), "offer__key"),
    Column(say("Vendor"), "record__vendor", choice=True, shown=False),
    Column(say("System"), lambda row: (s := row["record"].system) and (s.name or s.catalog or s.accelerator)),
    Column(say("Kind"), lambda row: titled(row["record"].kind), choice=True, shown=False),
    Column(
        say("Where"),
        lambda row: (r := row["record"]).site or (r.region and r.region.name) or say("Every site"),
    ),
    Column(say("Valid until"), "record__valid_until"),
    Column(say("Prices"), lambda row: say("Incomplete") if row["unpriced"] else say("Complete"), choice=True),
    Column(say("Evidence"), lambda row: joined(row["record"].evidence, "; ")),
    Column(say("Revision"), "offer__version", numeric=True),
    Column(
        say("State"),
        lambda row: say("Withdrawn") if row["offer"].withdrawn else say("Open"),
        choice=True,
        shown=False,
    ),
)


def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    workloads = list(rfp.workloads.all())
    rows = [
        {
            "offer": offer,
            "record": (record := offer.record()),
            "unpriced": unpriced(offer),
            "bare": [workload for workload in workloads if workload.key not in record.evidence],
        }
        for offer in rfp.offers.order_by("withdrawn", "id")
    ]
    table = Table(request, say("Offers"), rows, _COLUMNS)
    template = "procurement/offers.html"
    return table.download() or rfp_page(request, rfp, template, "offers", offers=table, workloads=workloads)


def detail(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    offer, layout = get_object_or_404(rfp.offers, pk=item), layout_for(rfp)
    record = offer.record()
    notes = control_for(case.Line, replace(layout, without=_LINE_COLUMNS))
    return rfp_page(
        request,
        rfp,
        "procurement/offer.html",
        "offers",
        offer=offer,
        record=record,
        facts=facts_of(case.Offer, offer.spec, replace(layout, without=("id", "lines"))),
        lines=[(line, list(notes.facts((), line.dump()))) for line in record.lines],
        unpriced=unpriced(offer),
        queries=queries.about_offer(offer, current.hardware()),
        evidence=[(w, _evidence_facts(offer.spec, w, layout)) for w in rfp.workloads.all()],
    )


def add(request: HttpRequest, pk: int, item: int | None = None) -> HttpResponse:
    """With `item`, starts from a copy of it."""
    rfp = editable_rfp(request, pk)
    original = None if item is None else get_object_or_404(rfp.offers, pk=item)
    start = _copy(original.spec) if original else {}
    form = RecordForm(request, case.Offer, start, layout=layout_for(rfp))
    form.start_with_rows("lines", 3)

    def save(data: object, _: int | None) -> Offer:
        typed = without_outdated(original.record(), data) if original else data
        return offers.add_copy(access.actor_of(request), rfp, typed)

    if offer := form.submit(save):
        messages.success(request, say("The offer {0} is saved.", offer))
        return redirect(offer)
    back = reverse("procurement:offers", args=[pk])
    return form_page(request, rfp, form, "offers", heading=say("New offer"), intro=_INTRO, cancel_url=back)


def edit(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = editable_rfp(request, pk)
    offer = get_object_or_404(rfp.offers, pk=item)
    form = RecordForm(request, case.Offer, offer.spec, version=offer.version, layout=layout_for(rfp))
    form.start_with_rows("lines")
    if saved := form.submit(lambda data, v: offers.edit_offer(access.actor_of(request), offer, data, v)):
        same = saved.version == offer.version
        messages.success(
            request, say("Nothing had changed.") if same else say("Saved as revision {0}.", saved.version)
        )
        return redirect(saved)
    intro, back = say("Saving makes a new revision. Earlier ones are kept."), offer.get_absolute_url()
    return form_page(
        request, rfp, form, "offers", heading=say("Edit offer {0}", offer), intro=intro, cancel_url=back
    )


@require_POST
def withdraw(request: HttpRequest, pk: int, item: int, withdrawn: bool) -> HttpResponse:
    offer = get_object_or_404(editable_rfp(request, pk).offers, pk=item)
    done = (
        say("The offer {0} is withdrawn.", offer) if withdrawn else say("The offer {0} is restored.", offer)
    )
    attempt(request, lambda: offers.set_withdrawn(access.actor_of(request), offer, withdrawn), done)
    return redirect(offer)


def _evidence_facts(spec: dict[str, Any], workload: Workload, layout: Layout) -> object:
    data = spec.get("evidence", {}).get(workload.key)
    return None if data is None else facts_of(case.EVIDENCE[workload.kind], data, layout)


def _copy(spec: dict[str, Any]) -> dict[str, Any]:
    """What other pages recorded about the original is not true of its copy, evidence apart."""
    return {
        name: value
        for name, value in spec.items()
        if name == "evidence" or not (name == "id" or case.Offer.about(name).hidden)
    }
