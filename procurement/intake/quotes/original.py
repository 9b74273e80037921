"""A quote as the vendor sent it: its pages or its cells, with each row's place."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, cast

from django.urls import reverse

from core import files
from core.models import StoredFile
from formats.documents.pages import page_jpeg
from formats.quotes.finding import likeliest_table
from formats.quotes.reading import MAX_ROWS
from formats.quotes.records import Quote
from formats.quotes.sources import DocumentSheet, file_of
from formats.source import Source
from formats.tables import Row, Sheet
from procurement.intake.quotes.service import quote_source
from procurement.intake.quotes.typed import blank_table
from procurement.models import Evaluation
from procurement.models.imports import ImportItem
from procurement.models.quotes import QuoteMapping
from tco.problems import BadInput
from tco.words import say

_MOST_COLUMNS = 40
_MARGIN_PT = 3


class Mark(NamedTuple):
    row: int
    style: str


class Page(NamedTuple):
    number: int
    url: str
    style: str
    marks: list[Mark]


@dataclass(frozen=True)
class Original:
    item: ImportItem
    sheet: Sheet

    def pages(self) -> list[Page]:
        if not isinstance(sheet := self.sheet, DocumentSheet):
            return []
        pages = [
            Page(
                number,
                _url("quote_page", self.item.rfp_id, self.item.pk, number, sheet=sheet.name),
                f"aspect-ratio: {width:.1f} / {height:.1f}",
                [],
            )
            for number, (width, height) in enumerate(sheet.sizes, 1)
        ]
        for row, (number, top, bottom) in enumerate(sheet.places, 1):
            height = sheet.sizes[number - 1][1]
            above, tall = (top - _MARGIN_PT) / height, (bottom - top + 2 * _MARGIN_PT) / height
            pages[number - 1].marks.append(Mark(row, f"top: {above:.2%}; height: {tall:.2%}"))
        return pages

    def remarks(self) -> list[str]:
        return list(map(" ".join, self.sheet.remarks)) if isinstance(self.sheet, DocumentSheet) else []

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        with suppress(BadInput):  # What comes before the damage is still worth seeing.
            rows.extend(islice(self.sheet.rows(), MAX_ROWS))
        return [Row(row.number, row.cells[:_MOST_COLUMNS]) for row in rows]


def _opened(item: ImportItem, sheet: str) -> tuple[Source, Sheet]:
    file = cast(StoredFile, item.file)
    source = quote_source(file.name, files.read(file))
    if (found := (blank_table(source) or likeliest_table(source, sheet)).sheet).name == sheet:
        return source, found
    raise BadInput("sheet", say("The file has no such sheet."))


def original_of(item: ImportItem, sheet: str) -> Original:
    return Original(item, _opened(item, sheet)[1])


def drawn(item: ImportItem, sheet: str, page: int) -> bytes:
    source, found = _opened(item, sheet)
    if not (isinstance(found, DocumentSheet) and 0 < page <= len(found.sizes)):
        raise BadInput("page", say("The file has no such page."))
    return page_jpeg(file_of(source, found), page, found.turn_of(page))


def places_in(evaluation: Evaluation) -> dict[tuple[str, str], str]:
    """By offer and source, the address of a price in the file that it had come from by then."""
    rfp, found = evaluation.rfp, {}
    items = dict(rfp.import_items.filter(kind=Quote.kind).values_list("file__sha256", "pk"))
    imports = QuoteMapping.objects.filter(rfp=rfp, revision__created_at__lte=evaluation.created_at)
    latest = dict(imports.order_by("id").values_list("revision__offer__key", "quoted__places"))
    for offer, places in latest.items():
        for source, place in (places or {}).items():
            if place and (item := items.get(place[0])):
                found[offer, source] = (
                    f"{_url('quote_original', rfp.pk, item, sheet=place[1])}#place-{place[2]}"
                )
    return found


def _url(name: str, *parts: int, sheet: str) -> str:
    return reverse(f"procurement:{name}", args=parts, query={"sheet": sheet} if sheet else None)
