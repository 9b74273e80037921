"""Finds each package's library, and how a platform supports it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from tco.case.software import Dependency, Library, Platform, Support
from tco.checks import State
from tco.records import Record
from tco.words import Said, say

Status = Literal[Support, "bundled", "no_accelerator"]
STATUSES: dict[Status, tuple[str, State]] = {
    "no_route": (say("No route"), "fail"),
    "replace": (say("Replace"), "conditional"),
    "partial": (say("Partial"), "conditional"),
    "unknown": (say("Unknown"), "unknown"),
    "port": (say("Port"), "pass"),
    "works": (say("Works"), "pass"),
    "bundled": (say("Comes with the framework"), "pass"),
    "no_accelerator": (say("Uses no accelerator"), "pass"),
}
"""Label and state, the most pressing first."""


class Rated(Record):
    """The listed packages of one library, which is ported once however many there are."""

    packages: tuple[str, ...]
    status: Status
    required: bool = True
    route: str | None = None
    source: Said | None = None
    unconfirmed: bool = False


class Index:
    def __init__(self, libraries: Sequence[Library]) -> None:
        self._listed: dict[str, list[Library]] = {}
        for library in sorted(libraries, key=lambda library: -library.from_version):
            for pattern in library.packages:
                self._listed.setdefault(pattern, []).append(library)

    def find(self, dependency: Dependency) -> Library | None:
        """The exact name, or else the longest start of it."""
        name = dependency.name
        stated = re.match(r"(?:[=~^>]=*\s*)?v?(\d{1,9})", dependency.version or "")
        major = int(stated[1]) if stated else 0
        for pattern in (name, *(f"{name[:end]}*" for end in range(len(name), 0, -1))):
            for library in self._listed.get(pattern, ()):
                if library.from_version <= major:
                    return library
        return None


@lru_cache(maxsize=32)  # Sizing costs an option many times over.
def rate(
    dependencies: tuple[Dependency, ...], libraries: tuple[Library, ...], platform: Platform
) -> tuple[Rated, ...]:
    """In the list's order, which is the same for every platform."""
    index, names = Index(libraries), {each.name for each in dependencies if each.use != "optional"}
    groups: dict[Library | str, list[Dependency]] = {}
    for dependency in dependencies:
        library = index.find(dependency)
        groups.setdefault(library or dependency.name, []).append(dependency)
    return tuple(
        _rated(None if isinstance(key, str) else key, listed, names, platform)
        for key, listed in groups.items()
    )


def _rated(library: Library | None, listed: list[Dependency], names: set[str], platform: Platform) -> Rated:
    known = {
        "packages": tuple(dict.fromkeys(dependency.name for dependency in listed)),
        "required": any(dependency.use != "optional" for dependency in listed),
    }
    plain = library.no_accelerator if library else all(each.use == "no_accelerator" for each in listed)
    if plain:
        return Rated.load(known | {"status": "no_accelerator"})
    if library and names.intersection(library.installed_by):
        return Rated.load(known | {"status": "bundled"})
    rating = library and getattr(library, platform)
    return Rated.load(known | (rating.dump() if rating else {"status": "unknown"}))
