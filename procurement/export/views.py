from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from core import files
from core.forms.form import RecordForm
from core.models import Role
from core.spreadsheets import csv_download
from core.tables import Column, Table
from procurement import access
from procurement.export import attestation, desk, service
from procurement.export.models import Paper
from procurement.export.standing import standings
from procurement.models import Offer
from procurement.offers import set_section
from procurement.screening.findings import screening_of, waiting_for
from procurement.views.common import facts_of, form_page, layout_for, rfp_page, uploads
from tco.case.export import ExportTerms, Ruling
from tco.case.screening import ScreenedParty
from tco.export.decision import CAUTION
from tco.problems import BadInput
from tco.results import State
from tco.screening.gate import status

_HEADINGS = {"licence": "Export licence", "attestation": "End-user attestation", "document": "Document"}
_FLAGS = (
    Column("Offer", "offer__key"),
    Column("RFP", "rfp__title", choice=True, shown=False),
    Column("Vendor", "offer__spec__vendor", shown=False),
    Column("Destination", "flags__deal__destination", choice=True),
    Column("Place", "place", shown=False),
    Column("Flag", "flags__decision__label", choice=True),
    Column("Ships", "flags__deal__date"),
    Column("Legal", "label", choice=True),
)
_CALENDAR = (Column("Date", "day"), Column("Change", "text"), Column("Note", "note", shown=False))


def _offer(request: HttpRequest, pk: int, item: int, *roles: str) -> Offer:
    return get_object_or_404(access.rfp_for(request.user, pk, *roles).offers, pk=item)


def _address(offer: Offer) -> str:
    return reverse("procurement:offer_export", args=[offer.rfp_id, offer.pk])


def _page(request: HttpRequest, offer: Offer, name: str, **context: Any) -> HttpResponse:
    context |= {"offer": offer, "caution": CAUTION, "cancel_url": _address(offer)}
    return rfp_page(request, offer.rfp, f"procurement/export/{name}.html", "export", **context)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    found = desk.queue(access.actor_of(request))
    table = Table(request, "Export flags", found, _FLAGS)
    events = Table(request, "Coming changes", desk.calendar(found), _CALENDAR, prefix="changes-")
    context = {
        "flags": table,
        "waiting": sum(each.ruling is None for each in found),
        "events": events,
        "hits": waiting_for(access.actor_of(request)),
        "caution": CAUTION,
    }
    return table.download() or events.download() or render(request, "procurement/export/desk.html", context)


@require_safe
def queue_csv(request: HttpRequest) -> HttpResponse:
    rows = map(desk.row, desk.queue(access.actor_of(request), whole=True))
    return csv_download(
        "export-flags.csv", desk.COLUMNS, ([row[name] for name in desk.COLUMNS] for row in rows)
    )


@require_safe
def flags(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    table = Table(request, "Export flags", standings([rfp]), _FLAGS)
    context = {"flags": table, "caution": CAUTION}
    return table.download() or rfp_page(request, rfp, "procurement/export/flags.html", "export", **context)


@require_safe
def detail(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer = _offer(request, pk, item)
    layout = layout_for(offer.rfp)
    papers = [
        (each, _HEADINGS[each.kind], facts_of(service.PAPERS[each.kind], each.spec, layout))
        for each in offer.papers.select_related("file")
    ]
    return _page(
        request,
        offer,
        "offer",
        standings=standings([offer.rfp], offer),
        parties=_parties(offer),
        terms=facts_of(ExportTerms, offer.spec.get("export", {}), layout),
        papers=papers,
        history=offer.determinations.select_related("reopening", "revision").order_by("-id"),
    )


def _parties(offer: Offer) -> list[tuple[ScreenedParty, tuple[State, str]]]:
    """Legal must not clear an offer without seeing that its vendor may be listed."""
    return [(each, status(each)) for each in screening_of(offer.rfp, [offer.record()]).parties[offer.key]]


def terms(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer, actor = _offer(request, pk, item, *access.EDITORS), access.actor_of(request)
    form = RecordForm(
        request, ExportTerms, offer.spec.get("export"), version=offer.version, layout=layout_for(offer.rfp)
    )
    if saved := form.submit(lambda data, version: set_section(actor, offer, "export", data, version)):
        messages.success(request, f"Saved as revision {saved.version}.")
        return redirect(_address(offer))
    texts = {"heading": f"Export facts of {offer}", "intro": "A change reopens legal's determination."}
    return form_page(request, offer.rfp, form, "export", cancel_url=_address(offer), **texts)


def decide(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer, actor = _offer(request, pk, item, Role.LEGAL), access.actor_of(request)
    try:
        standing = service.standing_at(offer, request.GET.get("place"))
    except BadInput as error:
        messages.error(request, str(error))
        return redirect(_address(offer))
    form = RecordForm(request, Ruling, version=standing.version)
    if form.submit(lambda data, version: service.determine(actor, offer, standing.place, data, version)):
        messages.success(request, "Your determination is recorded. The next evaluation will use it.")
        return redirect(_address(offer))
    return _page(request, offer, "decide", standing=standing, parties=_parties(offer), form=form)


def paper(request: HttpRequest, pk: int, item: int, kind: str = "", number: int = 0) -> HttpResponse:
    offer, actor = _offer(request, pk, item, Role.LEGAL), access.actor_of(request)
    row = Paper(offer=offer, kind=kind, spec={}) if kind else get_object_or_404(offer.papers, pk=number)
    form = RecordForm(
        request, service.PAPERS[row.kind], row.spec, version=row.version, layout=layout_for(offer.rfp)
    )

    def save(data: dict[str, Any], version: int) -> Paper:
        return service.save_paper(actor, row, data, next(iter(uploads(request, "file")), None), version)

    if form.submit(save):
        messages.success(request, "Saved.")
        return redirect(_address(offer))
    if request.FILES:
        messages.warning(request, "The file was not attached. Choose it again before you save.")
    return _page(request, offer, "paper", form=form, heading=_HEADINGS[row.kind], paper=row)


@require_POST
def remove_paper(request: HttpRequest, pk: int, item: int, number: int) -> HttpResponse:
    offer = _offer(request, pk, item, Role.LEGAL)
    service.remove_paper(access.actor_of(request), get_object_or_404(offer.papers, pk=number))
    messages.success(request, "Removed.")
    return redirect(_address(offer))


@require_safe
def paper_file(request: HttpRequest, pk: int, item: int, number: int) -> HttpResponse:
    file = get_object_or_404(_offer(request, pk, item).papers, pk=number).file
    if file is None:
        raise Http404
    return files.download(file)


@require_safe
def attestation_template(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    return attestation.template_for(_offer(request, pk, item))
