"""Saying where an answer comes from, and how old that knowledge is."""

import datetime
from collections.abc import Iterable, Iterator

from tco.case.export_rules import Dated, Group


def cite(entries: Iterable[Dated]) -> str:
    return "; ".join(dict.fromkeys(f"{entry.citation} [{entry.status}]" for entry in entries))


def staleness(entries: Iterable[Dated], day: datetime.date) -> Iterator[str]:
    stale = [entry for entry in entries if entry.last_checked < day]
    if checked := [entry.last_checked for entry in stale if not isinstance(entry, Group)]:
        yield f"The rules were last checked on {min(checked)}. They may have changed by {day}."
    if checked := [entry.last_checked for entry in stale if isinstance(entry, Group)]:
        yield f"The country groups were last checked on {min(checked)}. They may have changed by {day}."
