"""A file's sheets as JSON, so that a preview need not open it again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import islice
from typing import Any

from formats.documents.mail import is_mail
from formats.documents.markup import html_rows
from formats.documents.pages import page_sizes
from formats.quotes.sources import DocumentSheet, has_table, mail_in, own_lines, quote_sheets
from formats.source import Source
from formats.tables import Sheet, is_workbook
from formats.tables.delimited import ParsedSheet
from formats.tables.workbooks import BookSheet
from tco.problems import BadInput

_MOST_LINES_SHOWN = 500
_MOST_KEPT_ROWS = 4_000
MAX_QUOTE_CELLS = 1_000_000


def kept_sheets(source: Source) -> list[dict[str, Any]] | None:
    """None for a file that is damaged further down, or too large for a quote."""
    sheets = quote_sheets(source)
    if is_workbook(source) and (books := [sheet for sheet in sheets if isinstance(sheet, BookSheet)]):
        is_small = sum(sheet.span_cells() for sheet in books) <= MAX_QUOTE_CELLS
        return [sheet.kept() for sheet in books] if is_small else None
    if sheets and sheets[0].separator:
        return _kept_text(sheets)
    documents = [asdict(sheet) for sheet in sheets if isinstance(sheet, DocumentSheet)]
    return documents if len(documents) == len(sheets) else None


def _kept_text(sheets: Sequence[Sheet]) -> list[dict[str, Any]] | None:
    """Under a separator that is not its own, a sound file may seem damaged."""
    kept = []
    for sheet in sheets:
        try:
            rows = list(islice(sheet.rows(), _MOST_KEPT_ROWS + 1))
        except BadInput:
            if sheet is sheets[0] or has_table(sheet):
                return None
            continue
        if len(rows) > _MOST_KEPT_ROWS or sum(len(row.cells) for row in rows) > MAX_QUOTE_CELLS:
            return None
        kept.append({"separator": sheet.separator, "parsed": [list(row) for row in rows]})
    return kept


def unread_sheets(source: Source) -> list[dict[str, Any]]:
    """What can still be shown of a file that gives no quote."""
    with suppress(BadInput):
        is_shown = not is_workbook(source) or any(x.head and not x.hidden for x in quote_sheets(source))
        if is_shown and (kept := kept_sheets(source)):
            return kept
    said: list[list[str]] = []
    with suppress(BadInput):
        pages = (
            [cells for page in mail_in(source).pages for cells in html_rows(page)] if is_mail(source) else []
        )
        said = (pages or [[line] for line in own_lines(source) if line.strip()])[:_MOST_LINES_SHOWN]
    return [asdict(DocumentSheet(source.name, "document", [], said, sizes=page_sizes(source)))]


def reopen(source: Source, kept: list[dict[str, Any]]) -> None:
    views = vars(source)
    views["quote_sheets"] = [_reopened(source.name, each) for each in kept]
    views["settled"] = None
    if is_workbook(source):
        views["sheets"] = views["quote_sheets"]


def _reopened(file: str, kept: dict[str, Any]) -> Sheet:
    if "parsed" in kept:
        return ParsedSheet(file, **kept)
    return replace(DocumentSheet(**kept), file=file) if "cells" in kept else BookSheet.reopened(file, kept)
