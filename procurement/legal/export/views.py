from functools import partial
from typing import Any

from django.http import HttpResponse
from django.utils import timezone

from core.forms.changes import changes
from core.forms.form import RecordForm
from core.forms.schema import Layout, control_for
from core.models import Role
from core.tables import Column, Table
from procurement.legal.export import desk, licences, record, service
from procurement.legal.export.papers import Papers, papers_in
from procurement.legal.export.standing import standings
from procurement.models.export import LicenceRecord, Paper
from procurement.records.offers import set_section
from procurement.web.pages import facts_of, layout_for, uploads
from procurement.web.visits import OFFER, RFP, Routes, Visit
from tco.case.export import ExportTerms, Licence, Ruling
from tco.export.decision import CAUTION
from tco.problems import BadInput
from tco.words import say, titled

legal, routes = Routes("legal/"), Routes(f"{OFFER}export/", "export", "offer_export")
_LEGAL = (Role.LEGAL,)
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


def _page(visit: Visit, name: str, **context: Any) -> HttpResponse:
    context |= {"offer": visit.offer, "caution": CAUTION, "cancel_url": visit.back}
    return visit.page(f"export/{name}.html", **context)


@legal.get("", "legal")
def home(visit: Visit) -> HttpResponse:
    found = desk.queue(visit.actor)
    return visit.page(
        "export/desk.html",
        flags=Table(visit.request, say("Export flags"), found, _FLAGS),
        waiting=sum(each.ruling is None for each in found),
        events=Table(
            visit.request, say("Coming changes"), desk.calendar(found), _CALENDAR, prefix="changes-"
        ),
        hits=desk.matches_waiting(found),
        caution=CAUTION,
    )


@legal.get("queue.csv", "legal_csv")
def queue_csv(visit: Visit) -> HttpResponse:
    return record.download(visit.actor)


@Routes(RFP, "export").get("export-flags/", "export_flags")
def flags(visit: Visit) -> HttpResponse:
    table = Table(visit.request, say("Export flags"), standings([visit.rfp]), _FLAGS)
    return visit.page("export/flags.html", flags=table, caution=CAUTION)


@routes.get("", "offer_export")
def detail(visit: Visit) -> HttpResponse:
    offer, layout = visit.offer, layout_for(visit.rfp)
    held = papers_in([visit.pk])[offer.pk]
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
    terms = facts_of(ExportTerms, offer.spec.get("export", {}), layout)
    found, history = standings([visit.rfp], offer), service.history_of(offer)
    return _page(visit, "offer", standings=found, terms=terms, papers=papers, history=history)


def _licence(licence: LicenceRecord, held: Papers, layout: Layout) -> dict[str, Any]:
    terms, own = held.licences[licence.pk], held.awarded[licence.pk]
    control, today, steps = control_for(Licence, layout), timezone.localdate(), []
    before: dict[str, Any] = {}
    for step in licences.life(licence.events.all(), today):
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


@routes.form("facts/", "export_terms")
def terms(visit: Visit) -> HttpResponse:
    offer = visit.offer
    form = visit.form(ExportTerms, offer.spec.get("export"), offer.version)
    if saved := form.submit(lambda data, version: set_section(visit.actor, offer, "export", data, version)):
        return visit.leave(say("Saved as revision {0}.", saved.version))
    intro = say("A change of party, item or end use reopens legal's determination.")
    return visit.form_page(form, say("Export facts of {0}", offer), intro)


@routes.form("decide/", "export_decide", _LEGAL)
def decide(visit: Visit) -> HttpResponse:
    try:
        standing = service.standing_at(visit.offer, visit.request.GET.get("place"))
    except BadInput as error:
        return visit.turn_back(str(error))
    form = RecordForm(visit.request, Ruling, version=standing.version)
    if form.submit(partial(service.determine, visit.actor, visit.offer, standing.place)):
        return visit.leave(say("Your determination is recorded. The next evaluation will use it."))
    return _page(visit, "decide", standing=standing, form=form)


@routes.form("licences/new/", "export_licence_new", _LEGAL, kind="licence")
@routes.form("attestations/new/", "export_attestation_new", _LEGAL, kind="attestation")
@routes.form("documents/new/", "export_document_new", _LEGAL, kind="document")
@routes.form("papers/<int:number>/", "export_paper", _LEGAL)
def paper(visit: Visit, kind: str = "", number: int = 0) -> HttpResponse:
    offer, actor = visit.offer, visit.actor
    row = Paper(offer=offer, kind=kind, spec={}) if kind else visit.row(offer.papers, number)
    form = visit.form(service.PAPERS[row.kind], row.data, row.data_version)

    def save(data: dict[str, Any], version: int) -> Paper:
        return service.save_paper(actor, row, data, next(iter(uploads(visit.request, "file")), None), version)

    had = set(offer.papers.values_list("pk", flat=True))
    if saved := form.submit(save):
        if kind and saved.pk in had:
            return visit.leave(say("Saved as the answer to this offer's application."))
        is_shared = saved.licence and saved.licence.papers.exclude(offer=offer).exists()
        return visit.leave(_SHARED if is_shared else say("Saved."))
    if visit.request.FILES:
        visit.warn(say("The file was not attached. Choose it again before you save."))
    used = offer.papers.exclude(licence=None).values("licence")
    others = licences.known_to(actor).exclude(pk__in=used) if kind == "licence" else ()
    return _page(visit, "paper", form=form, heading=_HEADINGS[row.kind], paper=row, others=others)


@routes.button("licences/use/", "export_licence_use", _LEGAL)
def use_licence(visit: Visit) -> str:
    service.use_licence(visit.actor, visit.offer, visit.typed("recorded"))
    return _SHARED


@routes.form("papers/<int:number>/remove/", "export_paper_remove", _LEGAL)
def remove_paper(visit: Visit, number: int) -> HttpResponse:
    row = visit.row(visit.offer.papers, number)
    if visit.posting:
        visit.attempt(lambda: service.remove_paper(visit.actor, row), say("Removed."))
        return visit.leave()
    facts = facts_of(service.PAPERS[row.kind], row.data, layout_for(visit.rfp))
    return _page(visit, "remove", heading=_HEADINGS[row.kind], facts=facts)


@routes.get("papers/<int:number>/file/", "export_paper_file")
def paper_file(visit: Visit, number: int) -> HttpResponse:
    return visit.download(visit.row(visit.offer.papers, number).file)


@routes.get("attestation-template/", "export_template")
def attestation_template(visit: Visit) -> HttpResponse:
    return record.attestation_for(visit.offer)
