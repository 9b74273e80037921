"""Every kind of file as the same grid of cells, each row with its place."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from email.utils import parseaddr, parsedate
from itertools import chain

from formats.base import abridged
from formats.documents.mail import MAX_ATTACHMENTS, Mail, is_mail, read_mail
from formats.documents.markup import html_rows, markup_format, markup_rows
from formats.documents.pages import Pages, Size, TextLine, page_format, read_pages, typed_lines
from formats.quotes import forms, ledger, prose, words
from formats.quotes.columns import products
from formats.quotes.headers import has_prices, keys_in
from formats.quotes.heading import COMPANY
from formats.quotes.layout import Placed, laid_out
from formats.quotes.sentences import worked_out
from formats.source import Source
from formats.tables import Row, Sheet, plain
from formats.tables.opening import candidates
from formats.tables.sheet import HEAD_ROWS
from formats.tables.workbooks import workbook_format
from tco.problems import BadInput
from tco.words import say

_LONGEST_PASTED_TEXT = 100_000
FROM_A_PICTURE = say(
    "This was read from a picture, which can mistake a character. Check it against the page."
)


@dataclass(eq=False)
class DocumentSheet(Sheet):
    file: str
    format: str
    cells: list[list[str]]
    remarks: list[list[str]] = field(default_factory=list)
    """What the document says outside its tables."""
    places: list[tuple[int, float, float]] = field(default_factory=list)
    """Each row's page, and its top and bottom in points, where the document has pages."""
    sizes: list[Size] = field(default_factory=list)
    """Of each page."""
    name: str = ""
    turns: list[int] = field(default_factory=list)
    is_ledger: bool = False
    """Its columns were not made out, and each row is the last sum of money on its line."""

    def turn_of(self, page: int) -> int:
        return self.turns[page - 1] if self.turns else 0

    def rows(self) -> Iterator[Row]:
        return (Row(number, cells) for number, cells in enumerate(self.cells, 1) if any(cells))

    def page_of(self, row: int) -> int | None:
        return self.places[row - 1][0] if 0 < row <= len(self.places) else None

    def at(self, row: int, column: int | None = None) -> str:
        if page := self.page_of(row):
            return say("{0}, page {1}", self.file, page)
        return say("{0}, row {1}", self.file, row)


def is_document(source: Source) -> bool:
    return bool(page_format(source) or markup_format(source) or is_mail(source))


def quote_sheets(source: Source) -> Sequence[Sheet]:
    """Text comes once for each way to read it. Raises `BadInput` for a damaged file."""
    views = vars(source)  # kept with the source's other views, because a scan takes seconds
    if "quote_sheets" not in views:
        try:
            views["quote_sheets"] = _opened(source)
        except BadInput as problem:
            views["quote_sheets"] = problem
    found: Sequence[Sheet] | BadInput = views["quote_sheets"]
    if isinstance(found, BadInput):
        raise found
    return found


def use_sheets(source: Source, sheets: Sequence[Sheet] | None) -> None:
    """With None, it is opened again."""
    views = vars(source)
    views.pop("whole_table", None)
    views["quote_sheets"] = _opened(source) if sheets is None else sheets


def file_of(source: Source, sheet: Sheet) -> Source:
    """The one that has its pages, which may be attached to a mail."""
    attached = mail_in(source).attachments if is_mail(source) else []
    return next((x for x in attached if x.name == source.at(sheet.name)), source)


def format_of(source: Source, sheet: Sheet) -> str:
    return sheet.format if isinstance(sheet, DocumentSheet) else workbook_format(source) or "csv"


def _opened(source: Source) -> Sequence[Sheet]:
    if page_format(source):
        return [_on_pages(_from_lines(source.name, "pdf", _pages_in(source).lines), _pages_in(source))]
    if kind := markup_format(source):
        return [_from_rows(source.name, kind, markup_rows(source))]
    if is_mail(source):
        return _in_mail(source)
    found = candidates(source)
    if kind := workbook_format(source):
        return _as_a_form(source.name, kind, found) or found
    if len(source.text) > _LONGEST_PASTED_TEXT:
        return found
    if any(has_table(sheet) or (sheet.separator != " " and products(sheet.head)) for sheet in found):
        return found
    # Any log could hold a sum of money, so pasted sentences count only where they give a total.
    text = _from_text(source.name, "text", source.text)
    if has_table(text) and _has_total(text):
        return [text]
    return _as_a_form(source.name, "csv", found[:1]) or found


def _pages_in(source: Source) -> Pages:
    views = vars(source)
    if "pages" not in views:
        views["pages"] = read_pages(source)
    found: Pages = views["pages"]
    return found


def _on_pages(sheet: DocumentSheet, pages: Pages) -> DocumentSheet:
    """A picture on the cover does not make a scan of the prices."""
    scanned, used = {x.page for x in pages.lines if x.scanned}, {page for page, *_ in sheet.places}
    kind = "scan" if scanned & (used or scanned) else "pdf"
    return replace(sheet, format=kind, sizes=pages.sizes, turns=pages.turns)


def as_ledgers(source: Source) -> Iterator[DocumentSheet]:
    if page_format(source):
        yield from _paged_ledgers(source.name, _pages_in(source))
    elif kind := markup_format(source):
        yield from _ledgers(source.name, kind, markup_rows(source))
    elif is_mail(source) or len(source.text) <= _LONGEST_PASTED_TEXT:
        kind, lines = ("mail", own_lines(source)) if is_mail(source) else ("text", source.text.splitlines())
        rows = [re.split(r"\s*[\t|]\s*|\s{2,}", x.strip()) for x in lines[: prose.earlier_mail_at(lines)]]
        yield from _ledgers(source.name, kind, rows)
        yield from _ledgers(source.name, kind, ledger.rejoined([cells for cells in rows if any(cells)]))


def from_pictures(source: Source) -> Iterator[DocumentSheet]:
    """A table may be pasted in as a picture, and a scanner's own text is often out of line."""
    if page_format(source) and _pages_in(source).has_pictures:
        pages = read_pages(source, afresh=True)
        yield _on_pages(_from_lines(source.name, "pdf", pages.lines), pages)
        yield from _paged_ledgers(source.name, pages)


def _paged_ledgers(file: str, pages: Pages) -> Iterator[DocumentSheet]:
    said = [[phrase.text for phrase in line.phrases] for line in pages.lines]
    return (_on_pages(sheet, pages) for sheet in _ledgers(file, "pdf", said, pages.lines))


def _ledgers(
    file: str, kind: str, rows: list[list[str]], lines: Sequence[TextLine] = ()
) -> Iterator[DocumentSheet]:
    said = [cells for row in rows if (cells := list(filter(None, row)))]
    for found in ledger.ledgers(said):
        read = {row.at for row in found}
        remarks = [cells for at, cells in enumerate(said) if at not in read]
        places = [(lines[at].page, lines[at].top, lines[at].bottom) for at, _ in found if lines]
        yield DocumentSheet(file, kind, [row.cells for row in found], remarks, places, is_ledger=True)


def _as_a_form(file: str, kind: str, sheets: Sequence[Sheet]) -> list[DocumentSheet]:
    """A workbook with no table may give an order's fields, or a list of sums, one under another."""
    visible = [sheet for sheet in sheets if not sheet.hidden and sheet.head]
    if len(visible) != 1 or len(visible[0].head) == HEAD_ROWS or has_table(visible[0]):
        return []
    said = [list(filter(None, row.cells)) for row in visible[0].head]
    found = forms.from_matrix(said)
    if not (found or products(visible[0].head)):
        found = forms.from_columns(said) or forms.from_fields(said)
    if not found and all(sum(map(forms.is_figure, cells)) < 2 for cells in said):
        found = forms.from_list(said)
    return [DocumentSheet(file, kind, [row.cells for row in found], said)] if found else []


def _has_total(sheet: DocumentSheet) -> bool:
    return any(words.TOTAL.search(plain(cell)) for cells in sheet.cells[1:] for cell in cells)


def has_table(sheet: Sheet) -> bool:
    return any(has_prices(keys_in(row.cells)) for row in sheet.head[:-1] if len(row.cells) > 1)


def _from_lines(file: str, kind: str, lines: list[TextLine]) -> DocumentSheet:
    rows, remarks = laid_out(lines)
    said = [[phrase.text for phrase in line.phrases] for line in lines]
    if found := _untabled([row.cells for row in rows], said, is_paged=any(x.page for x in lines)):
        rows = [Placed(cells, lines[at]) for at, cells in found]
        remarks = [Placed(cells, line) for cells, line in zip(said, lines, strict=True)]
    places = [(row.line.page, row.line.top, row.line.bottom) for row in rows if row.line.page]
    return DocumentSheet(file, kind, [row.cells for row in rows], [row.cells for row in remarks], places)


def _untabled(table: list[list[str]], said: list[list[str]], is_paged: bool = True) -> list[forms.Found]:
    """Empty where the table has items. A mail's own sentences are read by the paragraph."""
    start = next((at for at, cells in enumerate(table) if has_prices(keys_in(cells))), None)
    rows = [Row(0, cells) for cells in table[start or 0 :]]
    if products(rows) or (start is not None and any(sum(map(forms.is_figure, x.cells)) > 1 for x in rows)):
        return []
    found = forms.from_matrix(said) or forms.from_columns(said) or forms.from_fields(said)
    found = found or forms.from_one_price(said)
    if found or (start is not None and rows[1:]):
        return found
    return forms.from_list(said) or (forms.from_letter(said) if is_paged else [])


def _from_rows(file: str, kind: str, rows: list[list[str]]) -> DocumentSheet:
    """A letter of any length may come before the table."""
    if found := _untabled(rows, [list(filter(None, cells)) for cells in rows], is_paged=kind != "mail"):
        return DocumentSheet(file, kind, [row.cells for row in found], rows)
    start = next((at for at, cells in enumerate(rows) if has_prices(keys_in(cells))), 0)
    return DocumentSheet(file, kind, rows[start:], rows[:start])


def _from_text(file: str, kind: str, text: str) -> DocumentSheet:
    text = prose.own_words(text[:_LONGEST_PASTED_TEXT])
    tabbed = [[cell.strip(" *") for cell in re.split(r"[\t|]", line)] for line in text.splitlines()]
    # Cells between tabs or bars keep their order, and not their places.
    if has_table(sheet := _from_rows(file, kind, tabbed)) and products(sheet.head):
        return sheet
    if has_table(sheet := _from_lines(file, kind, typed_lines(text))):
        return sheet
    sentences = list(prose.sentences(text))
    rows = list(filter(None, map(prose.priced_row, sentences)))
    if not any(words.TOTAL.match(plain(row[0])) for row in rows[1:]):
        rows = worked_out(sentences) or rows
    rated = forms.from_a_rate(sentences)
    is_alone = sum(not words.TOTAL.match(plain(row[0])) for row in rows) < 2
    cells = [row.cells for row in rated] if rated and is_alone else [prose.HEADER, *rows] * bool(rows)
    return DocumentSheet(file, kind, cells, [[each] for each in sentences])


def mail_in(source: Source) -> Mail:
    """With the attachments that are read. It is kept, so that every reader shares what they hold."""
    views = vars(source)
    if "mail" not in views:
        mail = read_mail(source)
        views["mail"] = replace(mail, attachments=mail.attachments[:MAX_ATTACHMENTS])
    found: Mail = views["mail"]
    return found


def passed_over(source: Source, read: Sequence[Sheet]) -> list[str]:
    """A warning for a mail's attachments that none of these sheets came from."""
    attached = mail_in(source).attachments if is_mail(source) else []
    names = {x.name: x.name.removeprefix(f"{source.name}, ") for x in attached}
    others = [
        name
        for whole, name in names.items()
        if not any(sheet.file == whole or f"{sheet.name} ".startswith(f"{name} ") for sheet in read)
    ]
    return [say("These attachments are not read: {0}.", abridged(others))] if others else []


def own_lines(source: Source) -> list[str]:
    """What a mail says in its own words. Empty for any other file."""
    mail = mail_in(source) if is_mail(source) else Mail("", "", [], [], [])
    lines = [x for text in mail.texts for x in prose.own_words(text[:_LONGEST_PASTED_TEXT]).splitlines()]
    return lines or [" ".join(cells) for page in mail.pages for cells in html_rows(page)]


def _bodies(file: str, pages: list[list[list[str]]], texts: list[str]) -> Iterator[DocumentSheet]:
    yield from (_from_rows(file, "mail", rows) for rows in pages)
    yield from (_from_text(file, "mail", text) for text in texts)


def _in_mail(source: Source) -> Sequence[Sheet]:
    """An attached quote is the offer. The words around it often round its total, or recall an older one."""
    mail, found = mail_in(source), list[Sheet]()
    for attachment in mail.attachments:
        for sheet in map(copy, filter(has_table, quote_sheets(attachment))):
            sheet.name = " ".join(
                filter(None, (attachment.name.removeprefix(f"{source.name}, "), sheet.name))
            )
            found.append(sheet)
    if found:
        return found
    pages = [html_rows(page) for page in mail.pages]
    texts = mail.texts or ["\n\n".join(" ".join(cells) for cells in rows) for rows in pages]
    texts = [prose.ORIGINAL_MESSAGE.sub("", text) for text in texts]
    newest = _bodies(
        source.name,
        [rows[: prose.earlier_mail_at(list(map(" ".join, rows)))] for rows in pages],
        ["\n".join(x[: prose.earlier_mail_at(x)]) for x in map(str.splitlines, texts)],
    )
    # A note on top of a forwarded quote is no quote.
    whole = (x for x in newest if products(x.head) or (len(x.cells) > 2 and _has_total(x)))
    for body in filter(has_table, chain(whole, _bodies(source.name, pages, texts))):
        day = parsedate(mail.date)
        body.remarks += [["Date", "{}-{}-{}".format(*day)]] if day else []
        signed = [x.strip() for x in own_lines(source) if x.strip()][-2:]
        firms = [x for x in signed if re.fullmatch(COMPANY, x) and len(x.split()) < 6]
        body.remarks += [["From", [*firms, parseaddr(mail.sender)[0]][0]]]
        return [body]
    return []
