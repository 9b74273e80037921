"""The properties of Outlook's `.msg` (MS-OXMSG). A damaged file may raise any exception."""

import codecs
import datetime
import re
import struct
from dataclasses import dataclass
from email.utils import format_datetime, quote
from functools import cached_property
from typing import Any

from compressed_rtf import decompress

from formats import compound
from formats.documents import rtf

_SENDER_NAME, _SENDER_ADDRESSES, _HEADERS = "0C1A", ("5D01", "0C1F"), "007D"
_BODY, _RTF, _HTML = "1000", "1009", "1013"
_CONTENT, _FILE_NAMES, _MEDIA_TYPE, _CONTENT_ID = "3701", ("3707", "3704", "3001"), "370E", "3712"
_UNICODE, _EIGHT_BIT, _BINARY, _OBJECT = "001F", "001E", "0102", "000D"
_SENT, _DELIVERED, _TEXT_CODE_PAGE, _HTML_CODE_PAGE = 0x00390040, 0x0E060040, 0x3FFD0003, 0x3FDE0003
_FIXED_PROPERTIES = "__properties_version1.0"
_ENCODINGS = {20127: "ascii", 28591: "latin-1", 28605: "iso8859-15", 65001: "utf-8"}
_EPOCH = datetime.datetime(1601, 1, 1, tzinfo=datetime.UTC)
_LARGEST_RTF_BYTES = 2**20


@dataclass
class Item:
    """A mail or one of its attachments."""

    file: Any
    entry: Any
    path: tuple[str, ...] = ()
    header_bytes: int = 32
    """Before its fixed properties. It differs for the outer mail, a mail inside it and an attachment."""

    @classmethod
    def of(cls, content: bytes) -> "Item":
        file = compound.opened(content)
        # Streams that share their sectors would come to many times the file.
        if sum(entry.size for entry in file.direntries if entry and entry is not file.root) > len(content):
            raise ValueError("The streams are larger than the file.")
        return cls(file, file.root)

    def sender(self) -> str:
        address = next((text for text in map(self._text, _SENDER_ADDRESSES) if "@" in text), "")
        return f'"{quote(self._text(_SENDER_NAME))}" <{address}>'

    def date(self) -> str:
        """The header has the sender's own day, from which a validity counts. The property is in UTC."""
        if header := re.search(r"(?im)^date: *(.+)", self._text(_HEADERS)):
            return header[1].strip()
        tenths_us = self._fixed.get(_SENT) or self._fixed.get(_DELIVERED)
        return format_datetime(_EPOCH + datetime.timedelta(microseconds=tenths_us // 10)) if tenths_us else ""

    def body(self) -> str:
        return self._text(_BODY)

    def html(self) -> str:
        if page := self._property(_HTML, _BINARY):
            return self._decoded(page, _HTML_CODE_PAGE)
        if text := self._text(_HTML):
            return text
        packed = self._property(_RTF, _BINARY)
        # One so large holds pictures, which RTF that was made from HTML never does.
        return rtf.html_in(decompress(packed)) if 0 < len(packed) <= _LARGEST_RTF_BYTES else ""

    def attachments(self) -> list["Item"]:
        return [self._inner(name, 8) for name in sorted(self.entry.kids_dict) if name.startswith("__attach")]

    def forwarded(self) -> "Item | None":
        name = f"{compound.PROPERTY}{_CONTENT}{_OBJECT}".lower()
        is_mail = name in self.entry.kids_dict and _FIXED_PROPERTIES in self.entry.kids_dict[name].kids_dict
        return self._inner(name, 24) if is_mail else None

    def file_name(self) -> str:
        return next(filter(None, map(self._text, _FILE_NAMES)), "")

    def content(self) -> bytes:
        return self._property(_CONTENT, _BINARY)

    def is_inline_picture(self) -> bool:
        kind = f"{self._text(_MEDIA_TYPE)} {self.file_name()}"
        return bool(self._text(_CONTENT_ID) and re.search(r"(?i)^image/|\.(png|jpe?g|gif)$", kind))

    def _inner(self, name: str, header_bytes: int) -> "Item":
        return Item(self.file, self.entry.kids_dict[name], (*self.path, name), header_bytes)

    def _stream(self, name: str) -> bytes:
        if (entry := self.entry.kids_dict.get(name.lower())) is None or not entry.size:
            return b""
        content: bytes = self.file.openstream([*self.path, name]).read()
        if len(content) != entry.size:
            raise ValueError("A stream is cut off.")
        return content

    def _property(self, number: str, kind: str) -> bytes:
        return self._stream(f"{compound.PROPERTY}{number}{kind}")

    def _text(self, number: str) -> str:
        text = self._property(number, _UNICODE).decode("utf-16-le", "replace")
        text = text or self._decoded(self._property(number, _EIGHT_BIT), _TEXT_CODE_PAGE)
        return text.rstrip("\0").replace("\r\n", "\n")

    def _decoded(self, content: bytes, code_page_tag: int) -> str:
        page = self._fixed.get(code_page_tag, 0) % 2**32
        try:
            encoding = codecs.lookup(_ENCODINGS.get(page, f"cp{page}")).name
        except LookupError:
            encoding = "utf-8"
        return content.decode(encoding, "windows-1252")

    @cached_property
    def _fixed(self) -> dict[int, int]:
        entries = self._stream(_FIXED_PROPERTIES)[self.header_bytes :]
        return dict(struct.iter_unpack("<I4xQ", entries[: len(entries) // 16 * 16]))
