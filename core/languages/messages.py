"""A message is one sentence or label, with {0}, {1}… where its values go."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent
HOLE = re.compile(r"\{\d+\}")
WORD = re.compile(r"[A-Za-z]+")
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(" ".join(filter(None, re.split(r"[ \t\r\n]+", text))))


def numbered(text: str, hole: str) -> str:
    """Values that touch are one value, as nothing tells where the first ends."""
    numbers = count()
    return re.sub(f"{hole}+", lambda _: f"{{{next(numbers)}}}", text)


def translations(catalog: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in sorted((FOLDER / catalog).glob("*.po")):
        with path.open("rb") as stream:
            found |= {
                str(entry.id): str(entry.string) for entry in read_po(stream) if entry.id and entry.string
            }
    return found


@dataclass(frozen=True)
class Pattern:
    parts: tuple[str, ...]
    """The text around the values."""
    translation: str

    @property
    def letters(self) -> int:
        return sum(len(word) for part in self.parts for word in WORD.findall(part))

    def values(self, text: str) -> list[str] | None:
        """Found by plain search, so that no text can make it backtrack."""
        first, *middle, last = self.parts
        if not (text.startswith(first) and text.endswith(last)):
            return None
        at, end, values = len(first), len(text) - len(last), []
        for part in middle:
            found = text.find(part, at, end)
            if found < 0:
                return None
            values.append(text[at:found])
            at = found + len(part)
        return [*values, text[at:end]] if at <= end else None

    def filled(self, values: list[str]) -> str:
        return HOLE.sub(lambda hole: values[int(hole[0][1:-1])], self.translation)
