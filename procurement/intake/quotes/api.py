from dataclasses import asdict
from datetime import datetime
from typing import Any, cast

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from core import files
from core.api.endpoint import Json
from core.api.shapes import FILE, Files, Link, OneFile, Page, describe, results, shape
from core.forms.changes import Change
from core.models import StoredFile
from formats.quotes.records import Quote, shown
from procurement.intake.imports.api import ImportEndpoint, ImportShown
from procurement.intake.quotes import documents, service, taxes, unmapped, workbook
from procurement.intake.quotes.answers import QuoteAnswers
from procurement.intake.quotes.lines import DraftLine
from procurement.intake.quotes.value import Value
from procurement.models.quotes import OfferDocument
from procurement.records.access import EDITORS
from procurement.web.api import OFFER, RFP, Endpoint
from procurement.web.pages import uploads
from tco.problems import Problem

Preview = shape(
    "QuotePreview",
    header=list[Any],
    columns=Any,
    answers=QuoteAnswers,
    choices=dict[str, Json],
    problems=list[Problem],
    flags=Any,
    warnings=list[Any],
    left_out=Any,
    lines=list[Json],
    totals=list[Json],
    taxes=list[Json],
    changes=list[Change] | None,
    own_lines=list[Json],
)
DocumentShown = shape(
    "OfferDocument", id=int, name=str, sha256=str, size_bytes=int, created_at=datetime, meta=Link
)


class QuoteUpload(ImportEndpoint, at=f"{RFP}quotes/", name="quotes"):
    @describe(ImportShown, 202, form=OneFile)
    def post(self, pk: int) -> Json:
        """Start an import of a table as a quote, whatever its headers."""
        batch = unmapped.start_unmapped(self.actor, self.rfp(*EDITORS), uploads(self.request, "file"))
        return self.show(batch)


class QuotePreview(Endpoint, at=f"{RFP}imports/items/<int:item>/quote/", name="quote_preview"):
    @describe(Preview, takes=QuoteAnswers)
    def post(self, pk: int, item: int) -> Json:
        """What applying these answers would make, and what it would still ask. Changes nothing."""
        rfp = self.rfp(*EDITORS)
        file = cast(StoredFile, get_object_or_404(rfp.import_items, pk=item, kind=Quote.kind).file)
        answers = self.body() if self.request.data else {}
        draft = service.preview_quote(self.actor, rfp, file.name, files.read(file), answers)
        quote = draft.quote
        return {
            "header": draft.table.header.cells,
            "columns": draft.table.columns,
            "answers": draft.terms.dump(),
            "choices": {x.key: dict(x.options) for x in quote.questions if x.options} if quote else {},
            "problems": [asdict(problem) for problem in draft.problems],
            "flags": draft.flags,
            "warnings": [*(quote.warnings if quote else ()), *draft.notes],
            "left_out": draft.left_out,
            "lines": [_line(line) for line in draft.lines],
            "totals": [_total(value) for value in draft.values],
            "taxes": [
                {"row": tax.row, "label": tax.label, "amount": shown(tax.amount)}
                for tax in (taxes.stated(quote) if quote else ())
            ],
            "changes": None if draft.changes is None else [asdict(one) for one in draft.changes],
            "own_lines": [asdict(line) for line in draft.revision.own] if draft.revision else [],
        }


def _line(line: DraftLine) -> Json:
    names = ("counted", "category", "per", "every", "term_months", "upfront_share", "spread_over")
    proposed = {name: getattr(line, name) for name in names}
    return {
        "quoted": line.quoted.facts() | {"page": line.quoted.page},
        **proposed,
        "amount": shown(line.amount),
        "quantity": f"{line.quantity:f}",
        "discount": float(line.discount),
        "egress_price": shown(line.egress_price),
    }


def _total(value: Value) -> Json:
    amounts = ("quote_total", "offer_total", "difference", "paid_at_start")
    return asdict(value) | {name: f"{getattr(value, name):.2f}" for name in amounts}


class ResponseWorkbook(Endpoint, at=f"{RFP}quotes/response-workbook/", name="response_workbook"):
    @describe(FILE)
    def get(self, pk: int) -> HttpResponse:
        return workbook.download(self.rfp())


class _DocumentEndpoint(Endpoint):
    def show(self, row: OfferDocument) -> Json:
        url = self.url("offer_document", self.kwargs["pk"], self.kwargs["key"], row.pk)
        facts = {name: getattr(row.file, name) for name in ("name", "sha256", "size_bytes")}
        return {"id": row.pk, **facts, "created_at": row.created_at, "meta": {"url": url}}


class DocumentList(_DocumentEndpoint, at=f"{OFFER}documents/", name="offer_documents"):
    @describe(Page(DocumentShown))
    def get(self, pk: int, key: str) -> Json:
        return self.page(self.offer().documents.select_related("file"), self.show)

    @describe(results("OfferDocuments", DocumentShown), 201, form=Files)
    def post(self, pk: int, key: str) -> Json:
        rows = documents.attach_documents(self.actor, self.offer(*EDITORS), uploads(self.request, "files"))
        return {"results": [self.show(row) for row in rows]}


class DocumentDetail(_DocumentEndpoint, at=f"{OFFER}documents/<int:document>/", name="offer_document"):
    @describe(FILE)
    def get(self, pk: int, key: str, document: int) -> object:
        return get_object_or_404(self.offer().documents, pk=document).file

    @describe()
    def delete(self, pk: int, key: str, document: int) -> None:
        documents.remove_document(self.actor, get_object_or_404(self.offer(*EDITORS).documents, pk=document))
