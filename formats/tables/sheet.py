"""Rows of text that know where they came from."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from tco.numbers import exact
from tco.problems import BadInput
from tco.spelling import folded
from tco.words import cause_of, say

T = TypeVar("T")


MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
HEAD_ROWS = 80

BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[^\W_]+|%")
_BLOCK_ROWS = 1_000

Block = tuple[Sequence[int], list[list[str]]]
"""The numbers and the cells of some rows. Unlike a `Row`'s, these may be empty or have spaces after them."""


def plain(text: str) -> str:
    """`Preço_Unitário (R$)` as `preco unitario r`."""
    return " ".join(_WORD.findall(folded(text[:500])))


def squeezed(text: str) -> str:
    return plain(text).replace(" ", "")


class Typed(str):
    """A workbook's number, written with a decimal point. Unlike text, it has only one meaning."""

    __slots__ = ()


class Row(NamedTuple):
    number: int
    """The line of a text file or the row of a sheet, from 1."""
    cells: list[str]
    """Stripped. A workbook's dates are ISO text."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(ABC):
    file: str
    name: str = ""
    hidden: bool = False
    separator: str = ""
    """Empty for a workbook's sheet."""

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """The rows that hold anything. Raises `BadInput` on reaching damage or a limit."""

    @abstractmethod
    def at(self, row: int, column: int | None = None) -> str:
        """The place of a `BadInput`. Columns count from 0."""

    def parsed(self, row: Row, column: int | None, parse: Callable[..., T], *more: object) -> T:
        """`parse` takes the cell and `more`, and refuses it by raising `ValueError` with a sentence."""
        try:
            return parse(row.cell(column), *more)
        except ValueError as error:
            raise BadInput(self.at(row.number, column), cause_of(error)) from None

    def check_length(self, rows: int, most: int) -> None:
        if rows > most:
            raise BadInput(
                self.file, say("Has more than the limit of {0} rows. Split the file.", exact(most))
            )

    @cached_property
    def head(self) -> list[Row]:
        """The rows among which a header is looked for."""
        return list(islice(self.rows(), HEAD_ROWS))

    @cached_property
    def titles(self) -> dict[str, tuple[str, str]]:
        """Each cell of `head` that could be a header: squeezed, and squeezed without its brackets."""
        titles = {}
        for cell in {cell for row in self.head for cell in row.cells}:
            if cell and len(cell) < 200 and not (cell[0].isdigit() and cell[-1].isdigit()):
                whole = squeezed(cell)
                bare = squeezed(BRACKETS.sub("", cell)) if "(" in cell or "[" in cell else whole
                titles[cell] = whole, bare
        return titles

    def blocks(self, after: int) -> Iterator[Block]:
        """The rows after this one, many at a time."""
        rows = (row for row in self.rows() if row.number > after)
        while block := list(islice(rows, _BLOCK_ROWS)):
            yield [row.number for row in block], [row.cells for row in block]


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
