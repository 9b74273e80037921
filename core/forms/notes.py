"""For reading, a value's own source, grade and range go beside it and not in a list of their own."""

from collections import defaultdict
from dataclasses import replace

from core.forms.controls import Fact
from tco.case.sourced import Sourced

_LIST = Sourced.about("inputs").label


def with_notes(facts: list[Fact]) -> list[Fact]:
    listed = {fact.labels for fact in facts}
    notes: dict[tuple[str, ...], list[Fact]] = defaultdict(list)
    values = []
    for fact in facts:
        owner = (*fact.labels[:-3], *fact.labels[-2:-1])
        if fact.labels[-3:-2] == (_LIST,) and owner in listed:
            notes[owner].append(replace(fact, labels=fact.labels[-1:]))
        else:
            values.append(fact)
    return [replace(fact, notes=tuple(notes[fact.labels])) for fact in values]
