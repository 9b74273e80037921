"""What a scorecard says, apart from how it is shown. Pages and the PDF render the same blocks.

Every string is plain text and is escaped when rendered, except `Drawing.svg`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from reports.charts.chart import Chart
from tco.checks import State
from tco.records import Grade
from tco.words import say, spelled

GRADE_MEANINGS: dict[Grade, str] = {
    "measured": say("Measured by the buyer"),
    "independent": say("Published by a party with no stake in the sale"),
    "quoted": say("Stated in a vendor's quote"),
    "vendor_claim": say("Claimed by a vendor, outside a quote"),
    "estimated": say("The buyer's estimate, or worked out from other evidence"),
    "assumed": say("The buyer's assumption, or a default"),
}


@dataclass(frozen=True)
class Text:
    text: str
    note: str = ""
    """A second, quieter line."""
    strong: bool = False
    muted: bool = False
    traced_at: tuple[int, int] | None = None
    """As for a `Number`."""
    colour: str = ""
    """Of a swatch before the text, which ties an offer to its charts."""
    kind: ClassVar[str] = "text"


@dataclass(frozen=True)
class Number:
    """A formatted figure. `reports.cells.Cells` makes those that pages link to their explanation."""

    text: str
    traced_at: tuple[int, int] | None = None
    """The option's position in the result, and the node's in that option's trace."""
    note: str = ""
    strong: bool = False
    kind: ClassVar[str] = "number"


@dataclass(frozen=True)
class Badge:
    state: State
    text: str = ""
    """In place of the state's own name."""
    note: str = ""
    kind: ClassVar[str] = "badge"


@dataclass(frozen=True)
class GradeMark:
    grade: Grade
    note: str = ""
    kind: ClassVar[str] = "grade"

    @property
    def text(self) -> str:
        return spelled(self.grade)

    @property
    def meaning(self) -> str:
        return GRADE_MEANINGS[self.grade]


Cell = str | Text | Number | Badge | GradeMark


@dataclass(frozen=True)
class Heading:
    text: str
    minor: bool = False
    kind: ClassVar[str] = "heading"


@dataclass(frozen=True)
class Paragraph:
    text: str
    small: bool = False
    kind: ClassVar[str] = "paragraph"


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]
    kind: ClassVar[str] = "bullets"


@dataclass(frozen=True)
class Code:
    """Commands to copy. Quote users' text in them with `shlex.quote`."""

    text: str
    kind: ClassVar[str] = "code"


@dataclass(frozen=True)
class Callout:
    text: str
    detail: str = ""
    state: State | None = None
    kind: ClassVar[str] = "callout"


@dataclass(frozen=True)
class Facts:
    items: Sequence[tuple[str, Cell]]
    kind: ClassVar[str] = "facts"


@dataclass(frozen=True)
class Table:
    """A column that holds a `Number` is aligned right. About seven columns fit the PDF."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    note: str = ""
    total: Sequence[Cell] = ()
    """A last row, set off from the others."""
    folded: bool = False
    """On pages, closed until the reader opens its caption. The scorecard's PDF leaves it out."""
    widths_percent: Sequence[int] = ()
    """Of each column on a page, to line up tables that follow one another."""
    kind: ClassVar[str] = "table"

    def __post_init__(self) -> None:
        if any(len(row) != len(self.columns) for row in (*self.rows, self.total or self.columns)):
            raise ValueError(f"Every row needs one cell for each of {list(self.columns)}.")

    @property
    def head(self) -> list[tuple[str, bool]]:
        """Each column's title, and whether it is numeric."""
        return [
            (title, any(isinstance(row[index], Number) for row in self.rows))
            for index, title in enumerate(self.columns)
        ]

    @property
    def titles(self) -> list[tuple[str, str]]:
        """Each column's title with its style."""
        return [(title, say("{0} {1}", "num" * numeric, _fit(title))) for title, numeric in self.head]

    @property
    def body(self) -> list[list[tuple[Cell, str]]]:
        """Each cell with its style."""
        numeric = [is_numeric for _, is_numeric in self.head]
        return [
            [(cell, "num" if right else _fit(cell)) for cell, right in zip(row, numeric, strict=True)]
            for row in (*self.rows, self.total)
            if row
        ]


def _fit(cell: Cell) -> str:
    """A short name stays on one line, and a hash or an address breaks rather than widen the page."""
    lines = [str(cell)] if isinstance(cell, str) else [str(cell.text), str(cell.note)]
    if max(map(len, lines)) <= 16:
        return "nowrap"
    return "long" if any(len(word) > 16 for line in lines for word in line.split()) else "prose"


@dataclass(frozen=True)
class Drawing:
    svg: str
    """Shown unescaped, so build it with `reports.charts.canvas.Canvas`, which escapes text."""
    caption: str
    kind: ClassVar[str] = "drawing"


Block = Heading | Paragraph | Bullets | Code | Callout | Facts | Table | Chart | Drawing


@dataclass(frozen=True)
class Section:
    """A page of an evaluation, and a numbered section of its PDF."""

    id: str
    """The last part of the page's address."""
    title: str
    blocks: Iterable[Block]
    """Read once. Give a generator, so that the other pages' navigation costs nothing."""
    in_scorecard: bool = True
    nothing_stated: str = ""
    """When set, the scorecard's PDF prints this sentence in place of the section."""
