from dataclasses import asdict
from typing import cast

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import files
from core.models import StoredFile
from formats.quotes.records import Quote, shown
from procurement.access import EDITORS
from procurement.api.base import Endpoint, Json
from procurement.models import Offer
from procurement.quotes import documents, service, unmapped, workbook
from procurement.quotes.basis import DraftLine
from procurement.quotes.models import OfferDocument
from procurement.views.common import uploads

_OBJECT, _FILE = OpenApiTypes.OBJECT, {(200, "application/octet-stream"): OpenApiTypes.BINARY}


class DocumentFilesSerializer(serializers.Serializer[Json]):
    files = serializers.ListField(child=serializers.FileField())


class QuoteFileSerializer(serializers.Serializer[Json]):
    file = serializers.FileField()


class QuoteUpload(Endpoint):
    @extend_schema(request={"multipart/form-data": QuoteFileSerializer}, responses={202: _OBJECT})
    def post(self, request: Request, pk: int) -> Response:
        """Start an import of a table as a quote, whatever its headers."""
        batch = unmapped.start_unmapped(self.actor, self.rfp(*EDITORS), uploads(request, "file"))
        url = self.url("import", pk, batch.pk)
        return Response({"id": batch.pk, "meta": {"url": url}}, 202, headers={"Location": url})


class QuotePreview(Endpoint):
    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def post(self, request: Request, pk: int, item: int) -> Response:
        """What applying these answers would make, and what it would still ask. Changes nothing."""
        rfp = self.rfp(*EDITORS)
        file = cast(StoredFile, get_object_or_404(rfp.import_items, pk=item, kind=Quote.kind).file)
        answers = self.body() if request.data else {}
        draft = service.preview_quote(self.actor, rfp, file.name, files.read(file), answers)
        quote = draft.quote
        return Response(
            {
                "header": draft.table.header.cells,
                "columns": draft.table.columns,
                "answers": draft.terms.dump(),
                "choices": {x.key: dict(x.options) for x in quote.questions if x.options} if quote else {},
                "problems": [asdict(problem) for problem in draft.problems],
                "flags": draft.flags,
                "warnings": [*(quote.warnings if quote else ()), *draft.notes],
                "left_out": draft.left_out,
                "lines": [_line(line) for line in draft.lines],
            }
        )


def _line(line: DraftLine) -> Json:
    proposed = {name: getattr(line, name) for name in ("counted", "category", "per", "every", "term_months")}
    return {
        "quoted": line.quoted.facts(),
        **proposed,
        "amount": shown(line.amount),
        "quantity": f"{line.quantity:f}",
    }


class ResponseWorkbook(Endpoint):
    @extend_schema(responses=_FILE)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return workbook.download(self.rfp())


class _DocumentEndpoint(Endpoint):
    def offer(self, *roles: str) -> Offer:
        return get_object_or_404(self.rfp(*roles).offers, key=self.kwargs["key"])

    def show(self, row: OfferDocument) -> Json:
        url = self.url("offer_document", self.kwargs["pk"], self.kwargs["key"], row.pk)
        facts = {name: getattr(row.file, name) for name in ("name", "sha256", "size_bytes")}
        return {"id": row.pk, **facts, "created_at": row.created_at, "meta": {"url": url}}


class DocumentList(_DocumentEndpoint):
    @extend_schema(operation_id="offer_documents_list", responses=_OBJECT)
    def get(self, request: Request, pk: int, key: str) -> Response:
        return self.page(self.offer().documents.select_related("file"), self.show)

    @extend_schema(request={"multipart/form-data": DocumentFilesSerializer}, responses={201: _OBJECT})
    def post(self, request: Request, pk: int, key: str) -> Response:
        rows = documents.attach_documents(self.actor, self.offer(*EDITORS), uploads(request, "files"))
        return Response({"results": [self.show(row) for row in rows]}, 201)


class DocumentDetail(_DocumentEndpoint):
    @extend_schema(responses=_FILE)
    def get(self, request: Request, pk: int, key: str, document: int) -> HttpResponse:
        return files.download(get_object_or_404(self.offer().documents, pk=document).file)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, key: str, document: int) -> Response:
        documents.remove_document(self.actor, get_object_or_404(self.offer(*EDITORS).documents, pk=document))
        return Response(status=204)


_DOCUMENTS = "rfps/<int:pk>/offers/<str:key>/documents/"
urlpatterns = [
    path("rfps/<int:pk>/quotes/", QuoteUpload.as_view(), name="quotes"),
    path("rfps/<int:pk>/quotes/response-workbook/", ResponseWorkbook.as_view(), name="response_workbook"),
    path("rfps/<int:pk>/imports/items/<int:item>/quote/", QuotePreview.as_view(), name="quote_preview"),
    path(_DOCUMENTS, DocumentList.as_view(), name="offer_documents"),
    path(f"{_DOCUMENTS}<int:document>/", DocumentDetail.as_view(), name="offer_document"),
]
