"""Web pages and Word files, as the rows of their tables. A paragraph is a row of one cell."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lxml import etree, html

from formats.documents.pages import DAMAGED
from formats.folders import folder_in_zip, is_zip
from formats.source import Source
from tco.problems import BadInput
from tco.words import say

MAX_MARKUP_BYTES = 20 * 2**20
_WIDEST_SPAN = 60
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_BODY = "word/document.xml"
_BLOCKS = ("p", "div", "br", "li", "h1", "h2", "h3", "h4", "td", "th")


def markup_format(source: Source) -> str | None:
    if is_zip(source):
        with suppress(BadInput):  # damaged or too large, as whoever opens it as a zip will say
            return "docx" if _WORD_BODY in folder_in_zip(source).loaders else None
    elif re.match(r"(?is)\s*(?=<)(?=.{0,200000}?<table\b)", source.text):
        return "html"
    return None


def markup_rows(source: Source) -> list[list[str]]:
    is_word = markup_format(source) == "docx"
    content = folder_in_zip(source).loaders[_WORD_BODY]() if is_word else source.content
    if len(content) > MAX_MARKUP_BYTES:
        limit = MAX_MARKUP_BYTES // 2**20
        raise BadInput(source.name, say("Is larger than the limit of {0} MiB. Split the file.", limit))
    if not is_word:
        return html_rows(source.text)
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        raise BadInput(source.name, DAMAGED) from None
    return list(_word_rows(root))


def html_rows(text: str) -> list[list[str]]:
    """Quoted replies and struck-out prices are no part of the offer."""
    root = etree.fromstring(text.encode(), html.HTMLParser(encoding="utf-8"))
    if root is None:
        return []
    etree.strip_elements(root, "script", "style", "head", "blockquote", "s", "del", "strike", with_tail=False)
    for block in root.iter(*_BLOCKS):
        block.text = "\N{LINE SEPARATOR}" + (block.text or "")
        block.tail = "\N{LINE SEPARATOR}" + (block.tail or "")
    tables: list[list[str]] = []
    # Mail is laid out in tables too. Only the innermost hold data.
    for row in root.xpath("//tr[not(.//tr)]"):
        cells = [(_text(each), each.get("colspan", "")) for each in row.xpath("td | th")]
        tables.append(_spread(cells))
        row.clear(keep_tail=True)
        row.text = "\N{LINE SEPARATOR}\N{OBJECT REPLACEMENT CHARACTER}\N{LINE SEPARATOR}"
    rows = iter(tables)
    lines = (" ".join(line.split()) for line in "".join(root.itertext()).split("\N{LINE SEPARATOR}"))
    return [
        next(rows, []) if line == "\N{OBJECT REPLACEMENT CHARACTER}" else [line] for line in lines if line
    ]


def _word_rows(parent: Any) -> Iterator[list[str]]:
    for child in parent:
        if child.tag == f"{_WORD}p":
            yield [_word_text(child)]
        elif child.tag == f"{_WORD}tr" and child.find(f".//{_WORD}tr") is None:
            cells = child.iter(f"{_WORD}tc")
            yield _spread([(_word_text(cell), _word_span(cell)) for cell in cells])
        else:
            yield from _word_rows(child)


def _word_text(element: Any) -> str:
    parts = element.iter(*(f"{_WORD}{tag}" for tag in ("p", "t", "tab", "br")))
    return " ".join("".join(part.text or "" if part.tag == f"{_WORD}t" else " " for part in parts).split())


def _word_span(cell: Any) -> str:
    span = cell.find(f"{_WORD}tcPr/{_WORD}gridSpan")
    return "" if span is None else str(span.get(f"{_WORD}val", ""))


def _text(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def _spread(cells: list[tuple[str, str]]) -> list[str]:
    """A cell that spans columns is followed by blanks, so that later cells keep theirs."""
    spans = (min(int(span), _WIDEST_SPAN) if span.isdecimal() and len(span) < 5 else 1 for _, span in cells)
    return [each for (text, _), span in zip(cells, spans, strict=True) for each in (text, *[""] * (span - 1))]
