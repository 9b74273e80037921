"""For reading, a value's own source, grade and range go beside it and not in a list of their own."""

from collections import defaultdict
from dataclasses import replace

from core.forms.controls import Fact


def with_notes(facts: list[Fact]) -> list[Fact]:
    listed = {fact.path for fact in facts}
    notes: dict[tuple[str, ...], list[Fact]] = defaultdict(list)
    values = []
    for fact in facts:
        owner = (*fact.path[:-3], *fact.path[-2:-1])
        if fact.path[-3:-2] == ("inputs",) and owner in listed:
            notes[owner].append(replace(fact, labels=fact.labels[-1:]))
        else:
            values.append(fact)
    return [replace(fact, notes=tuple(notes[fact.path])) for fact in values]
