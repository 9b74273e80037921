"""A restricted-party list, whichever files it came from."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from formats.base import Reading
from tco.numbers import exact
from tco.problems import BadInput
from tco.screening.matcher import Entry
from tco.screening.names import MAX_NAME_LENGTH
from tco.words import say

MAX_NAMES = 500_000
ONLY_ALIASES = say("Holds only aliases. Give OFAC's sdn.csv together with it.")


@dataclass(frozen=True, kw_only=True)
class ScreeningList(Reading):
    kind = "screening_list"
    family: Literal["csl", "sdn"]
    entries: tuple[Entry, ...]
    dated: datetime.date | None = None
    numbers: tuple[str, ...] = ()
    """OFAC's number of each entry, by which its other file gives the aliases."""
    loose_aliases: Mapping[str, list[str]] = field(default_factory=dict)

    def facts(self) -> dict[str, Any]:
        aliases = [*(entry.aliases for entry in self.entries), *self.loose_aliases.values()]
        return {
            "entries": len(self.entries),
            "aliases": sum(map(len, aliases)),
            "sources": dict(Counter(entry.source for entry in self.entries).most_common()),
            "date": self.dated.isoformat() if self.dated else None,
        }

    @classmethod
    def joined(cls, folder: str, parts: Mapping[str, Self]) -> Self:
        lists = [part for part in parts.values() if part.numbers]
        aliases = [part.loose_aliases for part in parts.values() if part.loose_aliases]
        if len(parts) != 2 or len(lists) != 1 or len(aliases) != 1:
            return super().joined(folder, parts)
        numbers = lists[0].numbers
        if strays := aliases[0].keys() - set(numbers):
            raise BadInput(
                folder,
                say(
                    "The aliases name entry {0}, which the SDN file lacks. It is cut off, or the two "
                    "files are of different days. Download both again.",
                    min(strays),
                ),
            )
        entries = tuple(
            entry._replace(aliases=tuple(dict.fromkeys([*entry.aliases, *aliases[0].get(number, ())])))
            for number, entry in zip(numbers, lists[0].entries, strict=True)
        )
        return cls(format="ofac-sdn-csv", family="sdn", entries=entries, absorbed=frozenset(parts))


def usable(place: str, reading: Reading) -> ScreeningList:
    if not isinstance(reading, ScreeningList):
        raise BadInput(place, say("Is not the Consolidated Screening List or OFAC's SDN list."))
    if not reading.entries:
        raise BadInput(place, ONLY_ALIASES)
    return reading


def tidy(text: str) -> str:
    """On one line, and without the characters that a database or a terminal would choke on."""
    text = " ".join(text.split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def checked_name(place: str, text: str) -> str:
    if not (name := tidy(text)):
        raise BadInput(place, say("The entry has no name. Download the list again."))
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(
            place, say("The name is longer than the limit of {0} characters.", exact(MAX_NAME_LENGTH))
        )
    return name


def check_count(file: str, names: int) -> None:
    if names > MAX_NAMES:
        raise BadInput(file, say("Holds more than the limit of {0} names and aliases.", exact(MAX_NAMES)))


def merged(file: str, rows: Iterable[Entry]) -> tuple[Entry, ...]:
    """One entry for each name on each list, since a party fills a row for each of its addresses."""
    groups = defaultdict[tuple[str, str], list[Entry]](list)
    names = 0
    for row in rows:
        groups[row.name, row.source].append(row)
        check_count(file, names := names + 1 + len(row.aliases))
    if not groups:
        raise BadInput(file, say("The list has no entries. Download it again."))
    return tuple(
        Entry(
            *key,
            aliases=tuple(dict.fromkeys(alias for row in group for alias in row.aliases)),
            countries=tuple(sorted({country for row in group for country in row.countries})),
            remarks=" | ".join(sorted({row.remarks for row in group} - {""})),
        )
        for key, group in groups.items()
    )
