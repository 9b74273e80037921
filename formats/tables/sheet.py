"""Rows of text that know where they came from."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
HEAD_ROWS = 80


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

    @cached_property
    def head(self) -> list[Row]:
        """The rows among which a header is looked for."""
        return list(islice(self.rows(), HEAD_ROWS))


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
