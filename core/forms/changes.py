"""The difference between two versions of a record, and how two edits of one version combine."""

from dataclasses import dataclass
from typing import Any

from core.forms.groups import Group


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str


def changes(control: Group, before: dict[str, Any], after: dict[str, Any]) -> list[Change]:
    old, new = ({fact.label: fact.text for fact in control.facts((), data)} for data in (before, after))
    return [
        Change(label, old.get(label, ""), new.get(label, ""))
        for label in new | old
        if old.get(label) != new.get(label)
    ]


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Both edits of `base`. Where both changed one value, mine stands."""
    if mine == base:
        return theirs
    if theirs != base and isinstance(mine, dict) and isinstance(theirs, dict):
        base = base if isinstance(base, dict) else {}
        both = {key: merged(base.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
        return {key: value for key, value in both.items() if value is not None}
    if theirs != base and all(isinstance(items, list) for items in (base, mine, theirs)):
        return _merged_lists(base, mine, theirs)
    return mine


def _merged_lists(base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
    # Rows have no identity. They pair up by position only while none has moved.
    if all(_in_place(base, edit) for edit in (mine, theirs)):
        kept = [merged(*rows) for rows in zip(base, mine, theirs, strict=False)]
        return kept + mine[len(base) :] + [row for row in theirs[len(base) :] if row not in mine]
    kept = [row for row in mine if row in theirs or row not in base]
    return kept + [row for row in theirs if row not in base and row not in mine]


def _in_place(base: list[Any], edit: list[Any]) -> bool:
    return len(edit) >= len(base) and all(
        new == old or (isinstance(new, dict) and new not in base)
        for old, new in zip(base, edit, strict=False)
    )
