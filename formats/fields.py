"""Typed access to one JSON object of a file. A missing or null value is None; a wrong one is an error."""

import datetime
import json
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from formats.dates import is_day_first, read_date
from tco import numbers
from tco.problems import BadInput
from tco.words import joined, say

LARGEST = 1e18
"""Above any count, rate or time, and small enough that sums and products of such values stay finite."""

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_DATE = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)")
_SECRET = re.compile(r"key|secret|passw|auth|credential|(^|_)token$", re.IGNORECASE)
_NUMBERS = (float, int)
_FLAGS = dict.fromkeys(("true", "on", "yes", "1"), True) | dict.fromkeys(("false", "off", "no", "0"), False)


class Fields:
    """Remembers which keys were read, so that `kept` can leave out all other text."""

    __slots__ = ("_read", "data", "place")

    def __init__(self, place: str, data: object) -> None:
        if not isinstance(data, dict):
            raise BadInput(place, say("Must be a JSON object, with keys and values."))
        self.place = place
        self.data: dict[str, Any] = data
        self._read: dict[str, Any] = {}

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def refuse(self, key: str, message: str) -> BadInput:
        return BadInput(joined((self.place, key)), message)

    def raw(self, key: str) -> Any:
        """The value unchecked. It goes into the kept copy whole, so never ask for a prompt or a key."""
        value = self.data.get(key)
        if key in self.data:
            self._read[key] = value
        return None if value == "" else value

    def keep(self, key: str, value: object) -> None:
        """Put this in the kept copy in place of the file's own value. A function is called for it."""
        self._read[key] = value

    def child(self, key: str) -> "Fields":
        """A nested object. An absent one reads as empty."""
        if (value := self.data.get(key)) is None:
            return Fields(f"{self.place}, {key}", {})
        child: Fields = self._read.setdefault(key, Fields(f"{self.place}, {key}", value))
        return child

    def children(self, key: str) -> list["Fields"]:
        """A nested list of objects. An absent one reads as empty."""
        if key not in self:
            return []
        if not isinstance(items := self.data[key], list):
            raise self._wrong(key, say("a list"))
        children = [Fields(f"{self.place}, {key} {number}", item) for number, item in enumerate(items, 1)]
        known: list[Fields] = self._read.setdefault(key, children)
        return known

    def has_object(self, key: str) -> bool:
        return isinstance(self.data.get(key), dict)

    def first_text(self, key: str) -> str | None:
        """Text, or the first entry of a list of texts."""
        if not isinstance(items := self.data.get(key), list):
            return self.text(key)
        text = Fields(self.place, {key: items[0] if items else None}).text(key)
        self.keep(key, [text])
        return text

    def number(self, key: str) -> float | None:
        """Zero or more, and finite. NaN is how tools write "not measured"."""
        value: Any = self.data.get(key)
        if type(value) in _NUMBERS and 0 <= value <= LARGEST:  # nearly every call
            self._read[key] = value
            return float(value)
        if key not in self.data or self.raw(key) is None:
            return None
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise self._wrong(key, say("a number")) from None
        if number != number:
            return None
        if isinstance(value, bool) or not 0 <= number <= LARGEST:
            raise self._wrong(key, say("a number from 0 to {0}", numbers.number(LARGEST, 6)))
        return number

    def count(self, key: str) -> int | None:
        if key not in self.data:
            return None
        if type(value := self.data[key]) is int and 0 <= value <= LARGEST:  # nearly every call
            self._read[key] = value
            return value
        number = self.number(key)
        if number is not None and not number.is_integer():
            raise self._wrong(key, say("a whole number"))
        return None if number is None else int(number)

    def text(self, key: str) -> str | None:
        if key not in self.data:
            return None
        value = self._read[key] = self.data[key]
        if isinstance(value, (dict, list)):
            raise self._wrong(key, say("text"))
        if value is None:
            return None
        text = str(value)[:500]
        if not text.isascii():
            text = unicodedata.normalize("NFKC", text)[:500]
        return printable(text).strip() or None

    def word(self, key: str) -> str | None:
        """Text that is one of a tool's own terms, in lower case."""
        return (self.text(key) or "").lower().rstrip(".") or None

    def flag(self, key: str) -> bool | None:
        value = self.raw(key)
        if value is None or isinstance(value, bool):
            return value
        if (flag := _FLAGS.get(str(value).strip().lower())) is None:
            raise self._wrong(key, say("true or false"))
        return flag

    def date(self, key: str) -> datetime.date | None:
        """Such as `2026-03-14` or `20260314-101500`. One that is not certain is left unstated."""
        return _date(text[:20]) if (text := self.text(key)) else None

    def kept(self) -> dict[str, Any]:
        """The keys that were read, and the other plain numbers. No other text or list survives."""
        kept = {}
        for key, value in self.data.items():
            if key in self._read:
                kept[key] = _kept(self._read[key])
            elif not isinstance(value, str | list | dict) and not _SECRET.search(key):
                kept[key] = value
        return kept

    def _wrong(self, key: str, wanted: str) -> BadInput:
        return self.refuse(key, say("Must be {0}, not {1}.", wanted, json.dumps(self.data[key])[:40]))


@lru_cache(maxsize=256)
def _date(text: str) -> datetime.date | None:
    found = _DATE.match(text)
    try:
        return datetime.date(*map(int, found.groups())) if found else read_date(text, is_day_first([text]))
    except ValueError:
        return None


def _kept(read: Any) -> Any:
    if isinstance(read, Fields):
        return read.kept()
    if isinstance(read, list) and read and isinstance(read[0], Fields):
        return [child.kept() for child in read]
    return read() if callable(read) else read


def without_colours(text: str) -> str:
    return _COLOUR.sub("", text)


def printable(text: str) -> str:
    """Without what a terminal would obey or PostgreSQL would refuse."""
    return _UNPRINTABLE.sub(" ", text) if _UNPRINTABLE.search(text) else text


def terminal_words(line: str) -> str:
    """In lower case, with single spaces and without colour codes."""
    return " ".join(without_colours(line).lower().split())


def kept_json(documents: Iterable[tuple[int, Any]], rows: Iterable[Fields]) -> bytes:
    """The kept copy of `Source.json_lines`, given a `Fields` for each of its rows. Rows keep their places."""
    kept = (row.kept() for row in rows)
    parts, at_line = [], 1
    for line, value in documents:
        copy = [next(kept) for _ in value] if isinstance(value, list) else next(kept)
        parts.append("\n" * (line - at_line) + json.dumps(copy, separators=(",", ":")))
        at_line = line
    return "".join([*parts, "\n"]).encode()
