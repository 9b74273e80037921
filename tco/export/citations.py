"""Saying where an answer comes from, and how old that knowledge is."""

import datetime
from collections.abc import Iterable, Iterator

from tco.case.export_rules import Dated, Group
from tco.words import joined, say, spelled


def cite(entries: Iterable[Dated]) -> str:
    cited = (say("{0} [{1}]", entry.citation, spelled(entry.status)) for entry in entries)
    return joined(dict.fromkeys(cited), "; ")


def staleness(entries: Iterable[Dated], day: datetime.date) -> Iterator[str]:
    stale = [entry for entry in entries if entry.last_checked < day]
    if checked := [entry.last_checked for entry in stale if not isinstance(entry, Group)]:
        yield say("The rules were last checked on {0}. They may have changed by {1}.", min(checked), day)
    if checked := [entry.last_checked for entry in stale if isinstance(entry, Group)]:
        yield say(
            "The country groups were last checked on {0}. They may have changed by {1}.", min(checked), day
        )
