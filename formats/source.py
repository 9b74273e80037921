"""One file's bytes, with the views of them that readers share. Each view is made once, on first use."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from formats.json_text import Document, parse_documents
from tco.problems import BadInput

MAX_FILE_BYTES = 256 * 2**20

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def check_size(name: str, size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise BadInput(name, f"Is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB. Split the file.")


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes = field(repr=False)
    beside: Callable[[str], "Source | None"] = lambda relative_path: None
    """Another file of the same folder or zip, by its path from this one: `../accuracy/accuracy.txt`."""
    location: str = ""
    """The longest path known, with forward slashes, for formats whose folder names say what was run."""

    max_cells: int = 20_000_000
    """Of a workbook. The time and memory that opening it may take are in proportion."""

    def __post_init__(self) -> None:
        check_size(self.name, len(self.content))

    def at(self, place: str) -> str:
        """The place of a `BadInput`: `results.json, line 3`."""
        return f"{self.name}, {place}" if place else self.name

    @cached_property
    def text(self) -> str:
        """Decoded, with `\\n` line ends and no byte-order mark. Empty for a binary file."""
        text = _decoded(self.content)
        if "\0" in text[:4096].rstrip("\0"):
            return ""
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        return text.lstrip("\ufeff").rstrip("\0\x1a")

    @cached_property
    def _parsed(self) -> list[Document] | BadInput:
        try:
            return parse_documents(self.name, self.text)
        except BadInput as problem:
            return problem

    @property
    def json_problem(self) -> BadInput | None:
        """Why text that starts like JSON is not JSON. It is raised when no reader takes the file."""
        return self._parsed if isinstance(self._parsed, BadInput) else None

    @property
    def json_lines(self) -> list[Document]:
        """Each top-level JSON value with its line number. Empty unless the whole file is sound JSON."""
        return [] if isinstance(self._parsed, BadInput) else self._parsed

    @property
    def json(self) -> Any:
        """The file's one JSON value, or None."""
        return self.json_lines[0].value if len(self.json_lines) == 1 else None

    @cached_property
    def json_rows(self) -> list[tuple[str, Any]]:
        """(place, value) of each record, whether the file holds one, an array of them, or one a line."""
        several = len(self.json_lines) > 1
        rows: list[tuple[str, Any]] = []
        for line, value in self.json_lines:
            if isinstance(value, list):
                prefix = f"line {line}, " if several else ""
                rows += ((f"{prefix}row {number}", row) for number, row in enumerate(value, 1))
            else:
                rows.append((f"line {line}" if several else "", value))
        return rows

    def has_json_row(self, matches: Callable[[dict[str, Any]], bool]) -> bool:
        """For `Reader.recognises`. Looks past the first row, so that a damaged one gets a located error."""
        return any(isinstance(row, dict) and matches(row) for _, row in self.json_rows[:20])


def _decoded(content: bytes) -> str:
    if encoding := _wide_encoding(content):
        return content.decode(encoding, errors="replace")
    try:
        # Not final, so that a file cut inside a character is still UTF-8.
        return codecs.utf_8_decode(content, "strict", False)[0]
    except UnicodeDecodeError:
        if content.startswith(codecs.BOM_UTF8):
            return content.decode("utf-8", errors="replace")
        return content.decode("cp1252", errors="replace")


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0:200:2], content[1:200:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > 0.8 * len(high) and 0 not in low:
            return encoding
    return None
