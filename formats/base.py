"""What every reader is, and what it returns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from formats.source import Source
from tco.problems import BadInput
from tco.words import joined, say


@dataclass(frozen=True, kw_only=True)
class Reading(ABC):
    """What a file would import as. There is one subclass for each `kind`."""

    kind: ClassVar[str]
    format: str
    warnings: tuple[str, ...] = ()
    absorbed: frozenset[str] = frozenset()
    """Of a joined reading: the parts that only added to others, so their own warnings no longer hold."""

    def summary(self) -> dict[str, Any]:
        """The JSON that `quotient read` prints, less the path."""
        return {"kind": self.kind, "format": self.format, "warnings": list(self.warnings), **self.facts()}

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """This kind's own keys of the summary. A value that the file does not state is None."""

    def lines(self) -> list[str]:
        """The same for people at the command line, in English."""
        return [f"{key.replace('_', ' ')}: {value}" for key, value in self.facts().items()]

    def warned(self, earlier: Sequence[str]) -> Self:
        return replace(self, warnings=(*earlier, *self.warnings))

    @classmethod
    def joined(cls, folder: str, parts: Mapping[str, Self]) -> Self:
        """One reading for a folder's files of this kind, by name. The caller adds the parts' warnings."""
        if len(parts) == 1:
            return replace(next(iter(parts.values())), warnings=())
        raise BadInput(
            folder, say("Holds {0} files that cannot be joined. Read them one at a time.", len(parts))
        )


@dataclass(frozen=True)
class Reader:
    title: str
    """As a person would name the format: `vLLM result JSON`."""
    recognises: Callable[[Source], bool]
    """Cheap, by content, and never raises: it sees every file, whatever its format."""
    read: Callable[[Source], Reading]
    """Raises `BadInput` for anything that it cannot read with certainty."""


def abridged(names: Sequence[str], most: int = 10, between: str = ", ") -> str:
    more = say(" and {0} more", len(names) - most) if len(names) > most else ""
    return joined(names[:most], between) + more
