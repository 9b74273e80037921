"""Asking vendors for quotes, and an offer's documents."""

from django.http import Http404, HttpResponse
from django.utils.cache import get_conditional_response

from formats.quotes.records import Quote
from procurement.intake.quotes import documents, original, unmapped, workbook
from procurement.models.imports import ImportItem
from procurement.records import access
from procurement.web.pages import uploads
from procurement.web.visits import OFFER, RFP, Routes, Visit
from tco.case.response import QUESTIONS, Response
from tco.problems import BadInput
from tco.words import say

asking = Routes(f"{RFP}quotes/", "offers", "quotes")
routes = Routes(f"{OFFER}documents/", "offers", "offer_documents")
originals = Routes(f"{RFP}imports/items/<int:item>/original/", "imports")


@asking.form("", "quotes")
def index(visit: Visit) -> HttpResponse:
    actor, rfp = visit.actor, visit.rfp
    if visit.posting:
        batch = visit.attempt(lambda: unmapped.start_unmapped(actor, rfp, uploads(visit.request, "file")))
        return visit.leave(to=batch)
    return visit.page("quotes/index.html", asked=[Response.about(key) for key in QUESTIONS])


@asking.get("response-workbook/", "response_workbook")
def response_workbook(visit: Visit) -> HttpResponse:
    return workbook.download(visit.rfp)


def _quote_item(visit: Visit) -> ImportItem:
    return visit.row(visit.rfp.import_items.filter(kind=Quote.kind).defer("text"))


@originals.get("", "quote_original")
def show_original(visit: Visit) -> HttpResponse:
    try:
        shown = original.original_of(_quote_item(visit), visit.request.GET.get("sheet", ""))
    except BadInput:
        raise Http404 from None
    return visit.page("quotes/original_page.html", original=shown)


@originals.get("file/", "quote_file")
def download_original(visit: Visit) -> HttpResponse:
    return visit.download(_quote_item(visit).file)


@originals.get("<int:page>/", "quote_page")
def draw_page(visit: Visit, page: int) -> HttpResponse:
    item = _quote_item(visit)
    # Each update of the preview asks for the same pages again, and drawing one takes a process.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{item.sha256}"'}
    if unchanged := get_conditional_response(visit.request, headers["ETag"]):
        return unchanged
    try:
        jpeg = original.drawn(item, visit.request.GET.get("sheet", ""), page)
    except BadInput:
        raise Http404 from None
    return HttpResponse(jpeg, "image/jpeg", headers=headers)


@routes.page("", "offer_documents", sends=access.EDITORS)
def offer_documents(visit: Visit) -> HttpResponse:
    actor, offer, done = visit.actor, visit.offer, say("Attached.")
    if visit.posting:
        visit.attempt(lambda: documents.attach_documents(actor, offer, uploads(visit.request, "files")), done)
        return visit.leave()
    rows = offer.documents.select_related("file", "added_by")
    return visit.page("quotes/documents.html", offer=offer, rows=rows)


@routes.get("<int:document>/", "offer_document")
def download(visit: Visit, document: int) -> HttpResponse:
    return visit.download(visit.row(visit.offer.documents, document).file)


@routes.button("<int:document>/remove/", "offer_document_remove")
def remove(visit: Visit, document: int) -> str:
    documents.remove_document(visit.actor, row := visit.row(visit.offer.documents, document))
    return say("{0} is removed.", row)
