"""Asking vendors for quotes, and an offer's documents."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from core import files
from procurement.intake.quotes import documents, unmapped, workbook
from procurement.records import access
from procurement.web.pages import attempt, editable_rfp, rfp_page, uploads
from tco.case.response import QUESTIONS, Response
from tco.words import say


def index(request: HttpRequest, pk: int) -> HttpResponse:
    rfp, actor = editable_rfp(request, pk), access.actor_of(request)
    if request.method == "POST":
        batch = attempt(request, lambda: unmapped.start_unmapped(actor, rfp, uploads(request, "file")))
        return redirect(batch) if batch else redirect("procurement:quotes", pk)
    asked = [Response.about(key) for key in QUESTIONS]
    return rfp_page(request, rfp, "procurement/quotes/index.html", "offers", asked=asked)


@require_safe
def response_workbook(request: HttpRequest, pk: int) -> HttpResponse:
    return workbook.download(access.rfp_for(request.user, pk))


def offer_documents(request: HttpRequest, pk: int, item: int) -> HttpResponse:
    rfp = editable_rfp(request, pk) if request.method == "POST" else access.rfp_for(request.user, pk)
    offer, actor = get_object_or_404(rfp.offers, pk=item), access.actor_of(request)
    if request.method == "POST":
        attempt(
            request,
            lambda: documents.attach_documents(actor, offer, uploads(request, "files")),
            say("Attached."),
        )
        return redirect("procurement:offer_documents", pk, item)
    rows = offer.documents.select_related("file", "added_by")
    return rfp_page(request, rfp, "procurement/quotes/documents.html", "offers", offer=offer, rows=rows)


@require_safe
def download(request: HttpRequest, pk: int, item: int, document: int) -> HttpResponse:
    offer = get_object_or_404(access.rfp_for(request.user, pk).offers, pk=item)
    return files.download(get_object_or_404(offer.documents, pk=document).file)


@require_POST
def remove(request: HttpRequest, pk: int, item: int, document: int) -> HttpResponse:
    offer = get_object_or_404(editable_rfp(request, pk).offers, pk=item)
    row = get_object_or_404(offer.documents, pk=document)
    attempt(
        request, lambda: documents.remove_document(access.actor_of(request), row), say("{0} is removed.", row)
    )
    return redirect("procurement:offer_documents", pk, item)


_DOCUMENTS = "rfps/<int:pk>/offers/<int:item>/documents/"
urlpatterns = [
    path("rfps/<int:pk>/quotes/", index, name="quotes"),
    path("rfps/<int:pk>/quotes/response-workbook/", response_workbook, name="response_workbook"),
    path(_DOCUMENTS, offer_documents, name="offer_documents"),
    path(f"{_DOCUMENTS}<int:document>/", download, name="offer_document"),
    path(f"{_DOCUMENTS}<int:document>/remove/", remove, name="offer_document_remove"),
]
