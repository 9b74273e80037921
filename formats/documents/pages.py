"""A PDF, a picture or plain text as lines of phrases, each with its box."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from formats import hurry
from formats.documents import unpack
from formats.documents.lettering import Box
from formats.fields import printable
from formats.source import Source
from tco.problems import BadInput
from tco.words import say

Size = tuple[float, float]
"""Width and height, in points."""
_TIMEOUT_S = 180
_DRAWING_TIMEOUT_S = 15
_PICTURES = (b"\x89PNG\r\n", b"\xff\xd8\xff")
DAMAGED = say("Is damaged or cut off. Ask for the file again.")
_REFUSALS = {
    "password": say("Is protected by a password. Save it again without one."),
    "damaged": DAMAGED,
    "long": say("Is longer than a quote's limit of {0} pages. Save the price pages alone.", unpack.MAX_PAGES),
    "long scan": say(
        "Has more than the limit of {0} scanned pages. Save the price pages alone.", unpack.MAX_SCANNED_PAGES
    ),
    "no ocr": say(
        "Is a scan, and reading one needs Tesseract on the server. On Debian or Ubuntu: sudo apt-get install "
        "tesseract-ocr tesseract-ocr-spa tesseract-ocr-por. On macOS: brew install tesseract tesseract-lang."
    ),
}
_CENTS = re.compile(r"\S*\d[.,]\d\d\)? ?")
_OPENS_A_PRICE = re.compile(r"[A-Z]{0,3}[$£]\d").match
_SIGN = re.compile(r"[-−–(]?\s?([A-Z]{0,3}\$|[€£]|[A-Z]{3})?")


class Phrase(NamedTuple):
    """Words that no more than a space keeps apart."""

    text: str
    left: float
    right: float

    def overlap(self, other: "Phrase") -> float:
        """Negative for the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def and_(self, other: "Phrase") -> "Phrase":
        text = f"{self.text} {other.text}".strip()
        return Phrase(text, min(self.left, other.left), max(self.right, other.right))


class TextLine(NamedTuple):
    page: int
    top: float
    bottom: float
    phrases: list[Phrase]
    scanned: bool = False

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def follows_closely(self, above: "TextLine") -> bool:
        """As the lines of one cell do. Rows have padding between them."""
        return self.page == above.page and self.top - above.bottom < 0.5 * min(self.height, above.height)


class Pages(NamedTuple):
    lines: list[TextLine]
    sizes: list[Size]
    turns: list[int]
    """The degrees, clockwise, that set each upright. Sizes and places are those of the turned page."""
    has_pictures: bool
    """Large ones that were not read. One may be a pasted table, or a scan under its scanner's own text."""


def page_format(source: Source) -> str | None:
    if b"%PDF-" in source.content[:1024]:
        return "pdf"
    return "picture" if source.content.startswith(_PICTURES) else None


def read_pages(source: Source, afresh: bool = False) -> Pages:
    """`afresh` reads each page that has a large picture by OCR, whatever text it carries."""
    # The parser would make the best of a cut file, and its last lines would go missing unseen.
    if page_format(source) == "pdf" and b" obj" in source.content.rpartition(b"%%EOF")[2]:
        raise BadInput(source.name, DAMAGED)
    pages = json.loads(_unpacked(source, "pictures" if afresh else "words", limit_s=_TIMEOUT_S))
    return Pages(
        [x for at, page in enumerate(pages, 1) for x in _lines(at, page["words"], page["scanned"])],
        [page["size"][:: -1 if page["turn"] % 180 else 1] for page in pages],
        [page["turn"] for page in pages],
        any(page["pictured"] for page in pages),
    )


def page_sizes(source: Source) -> list[Size]:
    """For a file whose words can't be read. Empty if it can't be drawn either."""
    try:
        return list(json.loads(_unpacked(source, "sizes"))) if page_format(source) else []
    except BadInput:
        return []


def page_jpeg(source: Source, number: int, turn: int) -> bytes:
    return _unpacked(source, "draw", str(number), str(turn))


def _unpacked(source: Source, *task: str, limit_s: float = _DRAWING_TIMEOUT_S) -> bytes:
    command = [sys.executable, "-P", "-m", unpack.__name__, page_format(source) or "", *task]
    # Each thread would reserve memory under the limit.
    own = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(Path(__file__).parents[2])}
    limit_s = min(limit_s, hurry.left_s())
    try:
        done = subprocess.run(command, input=source.content, capture_output=True, timeout=limit_s, env=own)
    except subprocess.TimeoutExpired:
        hurry.check()
        raise BadInput(source.name, say("Takes too long to open. Save the price pages alone.")) from None
    if done.returncode or done.stdout.startswith(b'"'):
        raise BadInput(source.name, DAMAGED if done.returncode else _REFUSALS[json.loads(done.stdout)])
    return done.stdout


def typed_lines(text: str) -> list[TextLine]:
    """Text whose columns are lined up with spaces, as in a mail."""
    words = (
        (found[0], 6 * found.start(), 20 * number, 6 * found.end(), 20 * number + 10)
        for number, line in enumerate(text.expandtabs().replace("|", " ").splitlines())
        for found in re.finditer(r"\S+", line)
    )
    return list(_lines(0, words, scanned=False))


def _lines(page: int, words: Iterable[Box], scanned: bool) -> Iterator[TextLine]:
    rows: list[list[Box]] = []
    for word in sorted(words, key=lambda box: box[2] + box[4]):
        first = rows[-1][0] if rows else None
        if first and (word[2] + word[4] - first[2] - first[4]) / 2 < 0.35 * (first[4] - first[2]):
            rows[-1].append(word)
        else:
            rows.append([word])
    for row in rows:
        top, bottom = median_high(word[2] for word in row), median_high(word[4] for word in row)
        yield TextLine(
            page, top, bottom, _phrases(sorted(row, key=lambda box: box[1]), bottom - top), scanned
        )


def _phrases(words: list[Box], height: float) -> list[Phrase]:
    # In a typewriter's font a space is as wide as a letter, and in others half as wide.
    widths = [(right - left) / len(text.strip()) for text, left, _, right, _ in words]
    space = (
        1.2 * widths[0] if max(widths) - min(widths) < 0.02 * widths[0] and len(words) > 2 else 0.62 * height
    )
    phrases: list[Phrase] = []
    writes_spaces, last = any(word[0].endswith(" ") for word in words), ""
    for text, left, _, right, _ in words:
        word = Phrase(printable(text.strip()), left, right)
        # Tight cells are closer than words. Cents end one, and so does a word with no space after it.
        ends_cell = (writes_spaces and not last.endswith(" ")) or (
            _CENTS.fullmatch(last) and text[0] in "0123456789$("
        )
        ends_cell = ends_cell or bool(last.strip().isdecimal() and _OPENS_A_PRICE(text))
        last = text
        # An accountant's format sets the currency sign at the far side of its cell.
        signed = (
            phrases and text[0].isdigit() and "$" in phrases[-1].text and _SIGN.fullmatch(phrases[-1].text)
        )
        if phrases and (signed or (left - phrases[-1].right < space and not ends_cell)):
            phrases[-1] = phrases[-1].and_(word)
        else:
            phrases.append(word)
    return phrases
