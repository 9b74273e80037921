"""Bad input, reported with its place and its cause."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from tco.words import joined, say


@dataclass(frozen=True)
class Problem:
    place: str
    """A dotted field path (`offers.0.lines.2.amount`), or a file with its line or cell."""
    message: str
    """The cause and, where there is one, the fix."""

    def __str__(self) -> str:
        return say("{0}: {1}", self.place, self.message) if self.place else self.message


class BadInput(Exception):
    """Input that a person has to correct. Commands, forms and the API show it without a traceback."""

    def __init__(self, place: str, message: str, *more: Problem) -> None:
        self.problems = (Problem(place, message), *more)
        super().__init__(place, message, *more)

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> Self:
        first, *rest = problems
        return cls(first.place, first.message, *rest)

    def within(self, path: str) -> Self:
        """The same problems, placed under the field that holds the record they were found in."""
        return self.of(Problem(f"{path}.{p.place}".strip("."), p.message) for p in self.problems)

    def __str__(self) -> str:
        return joined(map(str, self.problems), "\n")
