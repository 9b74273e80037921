"""Records made from a file, whose problems point at that file."""

from typing import Any

from tco.numbers import fixed
from tco.problems import BadInput, Problem
from tco.records import R


def record_at(place: str, kind: type[R], **fields: Any) -> R:
    try:
        return kind.load(fields)
    except BadInput as error:
        raise BadInput.of(Problem(f"{place}, {p.place}", p.message) for p in error.problems) from None


def figure(value: float | None, unit: str, places: int = 1) -> str:
    return "not stated" if value is None else f"{fixed(value, places)} {unit}"
