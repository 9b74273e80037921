"""The lock files of uv, PDM and Poetry. What only extras and development groups need is optional."""

import re
from collections.abc import Iterator

from formats.dependencies.listing import Dependencies, listing, package
from formats.dependencies.pyproject import toml_of
from formats.fields import Fields
from formats.source import Source
from tco.problems import BadInput
from tco.words import say

# Cargo's lock has the same tables, and none of these keys.
_SIGNS = {"uv.lock": "requires-python", "pdm.lock": "lock_version", "poetry.lock": "python-versions"}
_CUT_OFF = say("Lacks a part of the lock, so it is cut off. Copy it again.")


def _format(source: Source) -> str | None:
    head = source.text[:100_000]
    if "[[package]]" not in head:
        return None
    return next((name for name, key in _SIGNS.items() if re.search(rf"^{key} *=", head, re.M)), None)


def recognises(source: Source) -> bool:
    return _format(source) is not None


def read(source: Source) -> Dependencies:
    format, lock = _format(source), Fields(source.name, toml_of(source))
    assert format
    if format == "poetry.lock" and "metadata" not in lock:  # it is written last
        raise BadInput(source.name, _CUT_OFF)
    entries = lock.children("package")
    uses = (
        _by_graph(entries) if format == "uv.lock" else ((entry, _in_main_group(entry)) for entry in entries)
    )
    found = (
        package(entry.place, entry.text("name"), entry.text("version"), optional=not required)
        for entry, required in uses
    )
    return listing(source, format, found)


def _words(entry: Fields, key: str) -> list[str]:
    if not isinstance(words := entry.data.get(key, []), list):
        raise entry.refuse(key, say("Must be a list."))
    return [str(word) for word in words]


def _in_main_group(entry: Fields) -> bool:
    """Some versions write no groups, and their packages all count as required."""
    groups = _words(entry, "groups") or [entry.text("category") or "main"]
    return not entry.flag("optional") and not {"main", "default"}.isdisjoint(groups)


def _by_graph(entries: list[Fields]) -> Iterator[tuple[Fields, bool]]:
    """uv marks no groups, so what is required is what the project's own dependencies lead to."""
    named: dict[str | None, list[Fields]] = {}
    for entry in entries:
        named.setdefault(entry.text("name"), []).append(entry)
    own = {
        entry.text("name") for entry in entries if {"editable", "virtual"} & entry.child("source").data.keys()
    }
    waiting = [(name, "") for name in own or named]
    reached = set(waiting)
    while waiting:
        name, extra = waiting.pop()
        for entry in named[name]:
            holder = entry.child("optional-dependencies") if extra else entry
            for need in holder.children(extra or "dependencies"):
                if need.text("name") not in named:
                    raise BadInput(need.place, _CUT_OFF)
                new = {(need.text("name"), each) for each in ("", *_words(need, "extra"))} - reached
                reached |= new
                waiting += new
    return ((entry, (name, "") in reached) for name in named if name not in own for entry in named[name])
