from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import include, path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from core import files
from core.forms.changes import changes
from core.forms.form import RecordForm
from core.forms.schema import Layout, control_for
from core.models import Role
from core.tables import Column, Table
from procurement.legal.export import attestation, desk, licences, record, service
from procurement.legal.export.papers import Papers, papers_in
from procurement.legal.export.standing import standings
from procurement.models import Offer
from procurement.models.export import LicenceRecord, Paper
from procurement.records import access
from procurement.records.offers import set_section
from procurement.web.pages import attempt, facts_of, form_page, layout_for, rfp_page, uploads
from tco.case.export import ExportTerms, Licence, Ruling
from tco.export.decision import CAUTION
from tco.problems import BadInput
from tco.words import say, titled

_HEADINGS = {
    "licence": say("Export licence"),
    "attestation": say("End-user attestation"),
    "document": say("Document"),
}
_SHARED = say("Saved. Other offers use this licence too, and their awards share its quantity.")
_FLAGS = (
    Column(say("Offer"), "offer__key"),
    Column("RFP", "rfp__title", choice=True, shown=False),
    Column(say("Vendor"), "offer__spec__vendor", shown=False),
    Column(say("Destination"), "flags__deal__destination", choice=True),
    Column(say("Place"), "place", shown=False),
    Column(say("Flag"), "flags__decision__label", choice=True),
    Column(say("Ships"), "flags__deal__date"),
    Column(say("Legal"), "label", choice=True),
    Column(say("Note"), "note", shown=False),
)
_CALENDAR = (
    Column(say("Date"), "day"),
    Column(say("Change"), "text"),
    Column(say("Note"), "note", shown=False),
)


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
    table = Table(request, say("Export flags"), found, _FLAGS)
    events = Table(request, say("Coming changes"), desk.calendar(found), _CALENDAR, prefix="changes-")
    context = {
        "flags": table,
        "waiting": sum(each.ruling is None for each in found),
        "events": events,
        "hits": desk.matches_waiting(found),
        "caution": CAUTION,
    }
    return table.download() or events.download() or render(request, "procurement/export/desk.html", context)


@require_safe
def queue_csv(request: HttpRequest) -> HttpResponse:
    return record.download(access.actor_of(request))


@require_safe
def flags(request: HttpRequest, pk: int) -> HttpResponse:
    rfp = access.rfp_for(request.user, pk)
    table = Table(request, say("Export flags"), standings([rfp]), _FLAGS)
    context = {"flags": table, "caution": CAUTION}
    return table.download() or rfp_page(request, rfp, "procurement/export/flags.html", "export", **context)


@require_safe
def detail(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer = _offer(request, pk, item)
    layout = layout_for(offer.rfp)
    held = papers_in([pk])[offer.pk]
    papers = [
        {
            "row": each,
            "title": _HEADINGS[each.kind],
            "facts": facts_of(service.PAPERS[each.kind], each.data, layout),
        }
        | (_licence(each.licence, held, layout) if each.licence else {})
        # Copies of one licence that were merged show once, with each one's file.
        for each in {row.licence or row: row for row in held.rows}.values()
    ]
    return _page(
        request,
        offer,
        "offer",
        standings=standings([offer.rfp], offer),
        terms=facts_of(ExportTerms, offer.spec.get("export", {}), layout),
        papers=papers,
        history=offer.determinations.select_related("reopening", "revision")
        .prefetch_related("reliances")
        .order_by("-id"),
    )


def _licence(licence: LicenceRecord, held: Papers, layout: Layout) -> dict[str, Any]:
    terms, own = held.licences[licence.pk], held.awarded[licence.pk]
    control, today, steps = control_for(Licence, layout), timezone.localdate(), []
    before: dict[str, Any] = {}
    for step in licences.life(list(licence.events.all()), today):
        steps.append((step, changes(control, before, step.spec) if before else []))
        before = step.spec
    return {
        "stage": titled(terms.stage_on(today)),
        "expired": terms.stage_on(today) == "expired",
        "drawn": terms.drawn + own,
        "left": (terms.quantity or 0) - terms.drawn - own if terms.status == "granted" else None,
        "steps": steps[::-1],
        "copies": [row for row in held.rows if row.licence == licence and row.file],
    }


def terms(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer, actor = _offer(request, pk, item, *access.EDITORS), access.actor_of(request)
    form = RecordForm(
        request, ExportTerms, offer.spec.get("export"), version=offer.version, layout=layout_for(offer.rfp)
    )
    if saved := form.submit(lambda data, version: set_section(actor, offer, "export", data, version)):
        messages.success(request, say("Saved as revision {0}.", saved.version))
        return redirect(_address(offer))
    texts = {
        "heading": say("Export facts of {0}", offer),
        "intro": say("A change of party, item or end use reopens legal's determination."),
    }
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
        messages.success(request, say("Your determination is recorded. The next evaluation will use it."))
        return redirect(_address(offer))
    return _page(request, offer, "decide", standing=standing, form=form)


def paper(request: HttpRequest, pk: int, item: int, kind: str = "", number: int = 0) -> HttpResponse:
    offer, actor = _offer(request, pk, item, Role.LEGAL), access.actor_of(request)
    row = Paper(offer=offer, kind=kind, spec={}) if kind else get_object_or_404(offer.papers, pk=number)
    form = RecordForm(
        request, service.PAPERS[row.kind], row.data, version=row.data_version, layout=layout_for(offer.rfp)
    )

    def save(data: dict[str, Any], version: int) -> Paper:
        return service.save_paper(actor, row, data, next(iter(uploads(request, "file")), None), version)

    had = set(offer.papers.values_list("pk", flat=True))
    if saved := form.submit(save):
        if kind and saved.pk in had:
            messages.success(request, say("Saved as the answer to this offer's application."))
        elif saved.licence and saved.licence.papers.exclude(offer=offer).exists():
            messages.success(request, _SHARED)
        else:
            messages.success(request, say("Saved."))
        return redirect(_address(offer))
    if request.FILES:
        messages.warning(request, say("The file was not attached. Choose it again before you save."))
    used = offer.papers.exclude(licence=None).values("licence")
    others = licences.known_to(actor).exclude(pk__in=used) if kind == "licence" else ()
    return _page(request, offer, "paper", form=form, heading=_HEADINGS[row.kind], paper=row, others=others)


@require_POST
def use_licence(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    offer, actor = _offer(request, pk, item, Role.LEGAL), access.actor_of(request)
    attempt(request, lambda: service.use_licence(actor, offer, request.POST.get("recorded", "")), _SHARED)
    return redirect(_address(offer))


def remove_paper(request: HttpRequest, pk: int, item: int, number: int) -> HttpResponse:
    offer = _offer(request, pk, item, Role.LEGAL)
    row = get_object_or_404(offer.papers, pk=number)
    if request.method == "POST":
        attempt(request, lambda: service.remove_paper(access.actor_of(request), row), say("Removed."))
        return redirect(_address(offer))
    facts = facts_of(service.PAPERS[row.kind], row.data, layout_for(offer.rfp))
    return _page(request, offer, "remove", heading=_HEADINGS[row.kind], facts=facts)


@require_safe
def paper_file(request: HttpRequest, pk: int, item: int, number: int) -> HttpResponse:
    file = get_object_or_404(_offer(request, pk, item).papers, pk=number).file
    if file is None:
        raise Http404
    return files.download(file)


@require_safe
def attestation_template(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    return attestation.template_for(_offer(request, pk, item))


_routes = [
    path("", detail, name="offer_export"),
    path("facts/", terms, name="export_terms"),
    path("decide/", decide, name="export_decide"),
    path("attestation-template/", attestation_template, name="export_template"),
    *(path(f"{kind}s/new/", paper, {"kind": kind}, name=f"export_{kind}_new") for kind in service.PAPERS),
    path("licences/use/", use_licence, name="export_licence_use"),
    path("papers/<int:number>/", paper, name="export_paper"),
    path("papers/<int:number>/remove/", remove_paper, name="export_paper_remove"),
    path("papers/<int:number>/file/", paper_file, name="export_paper_file"),
]
urlpatterns = [
    path("legal/", home, name="legal"),
    path("legal/queue.csv", queue_csv, name="legal_csv"),
    path("rfps/<int:pk>/export-flags/", flags, name="export_flags"),
    path("rfps/<int:pk>/offers/<int:item>/export/", include(_routes)),
]
