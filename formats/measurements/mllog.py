"""MLPerf's log events, which lie among shell and framework output."""

import json
import re
from collections.abc import Iterator

from formats.fields import Fields
from formats.source import Source
from tco.problems import BadInput
from tco.words import say

MARKER = ":::MLLOG"
_DECODE = json.JSONDecoder().raw_decode


def has_event(source: Source, keys: str) -> bool:
    return MARKER in source.text and bool(_pattern(keys).search(source.text))


def events(source: Source, keys: str) -> Iterator[tuple[str, Fields]]:
    """Those whose key matches the pattern `keys`. Damage to any other event does no harm."""
    text, line, counted = source.text, 1, 0
    for found in _pattern(keys).finditer(text):
        start = text.rfind(MARKER, max(0, found.start() - 2000), found.start())
        if start < 0 or "\n" in text[start : found.start()]:
            continue
        line, counted = line + text.count("\n", counted, start), start
        place = source.at(say("line {0}", line))
        end = text.find("\n", start, start + 20_000)
        try:
            event, _ = _DECODE(text[start + len(MARKER) : end if end > 0 else start + 20_000].lstrip())
        except (ValueError, RecursionError):
            raise BadInput(
                place, say("The {0} event is cut off or damaged. Copy the log again.", found[1])
            ) from None
        yield found[1], Fields(place, event)


def time_s(event: Fields) -> float:
    if (time_ms := event.number("time_ms")) is None:
        raise event.refuse("time_ms", say("Is missing, so the event has no time."))
    return time_ms / 1000


def _pattern(keys: str) -> re.Pattern[str]:
    return re.compile(rf'"key": ?"({keys})"')
