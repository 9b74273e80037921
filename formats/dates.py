"""Dates as a spreadsheet rewrites them. One that could mean two days is never guessed."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from tco.words import say

_NUMERIC = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})")
_NAMED = re.compile(r"(\d\d?)[\s-]+([a-z]{3})[a-z]*[\s-]+(\d{4}|\d\d)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def is_day_first(cells: Iterable[str]) -> bool | None:
    """As 13/04/2026 or 4/13/2026 proves. None when these cells prove neither or both."""
    dates = list(filter(None, map(_NUMERIC.fullmatch, cells)))
    first, second = (any(int(found[index]) > 12 for found in dates) for index in (1, 2))
    return None if first == second else first


def read_date(text: str, day_first: bool | None) -> datetime.date:
    """Raises `ValueError` with a sentence for the user."""
    with suppress(ValueError):
        return datetime.date.fromisoformat(text[:10].replace("/", "-"))
    with suppress(ValueError):
        if found := _NAMED.fullmatch(text.lower()):
            year = int(found[3]) + (0 if len(found[3]) == 4 else 1900 if found[3] == "99" else 2000)
            return datetime.date(year, _MONTHS.index(found[2]) + 1, int(found[1]))
        if (found := _NUMERIC.fullmatch(text)) and day_first is not None:
            day, month = (found[1], found[2]) if day_first else (found[2], found[1])
            return datetime.date(int(found[3]), int(month), int(day))
    raise ValueError(say("“{0}” is not a certain date. Write it like 2026-04-13.", text[:40]))
