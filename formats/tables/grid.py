"""A table's cells by column. Columns repeat themselves, so each distinct text is read once."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress
from typing import Self, TypeVar

from formats.tables.numbers import decimal_mark, read_float
from formats.tables.sheet import Sheet
from tco.problems import BadInput
from tco.words import cause_of

T = TypeVar("T")

_DIGITS = re.compile(r"[0-9.]*+")


def is_constant(cells: Sequence[object]) -> bool:
    return bool(cells) and cells[0] == cells[-1] and cells.count(cells[0]) == len(cells)


@dataclass(frozen=True)
class Grid:
    sheet: Sheet
    numbers: list[int]
    """Of the rows."""
    columns: dict[int, list[str]]

    def cells(self, column: int | None) -> list[str]:
        """All blank for a column that the table lacks."""
        return [""] * len(self.numbers) if column is None else self.columns[column]

    def at(self, index: int, column: int | None = None) -> str:
        return self.sheet.at(self.numbers[index], column)

    def where(self, wanted: Sequence[object]) -> Self:
        if all(wanted):
            return self
        columns = {column: list(compress(cells, wanted)) for column, cells in self.columns.items()}
        return type(self)(self.sheet, list(compress(self.numbers, wanted)), columns)

    def parsed(self, column: int | None, parse: Callable[[str], T]) -> list[T]:
        """`parse` refuses a cell by raising `ValueError` with a sentence for the user."""
        cells, values = self.cells(column), {}
        constant = is_constant(cells)
        for cell in cells[:1] if constant else dict.fromkeys(cells):
            try:
                values[cell] = parse(cell)
            except ValueError as error:
                raise BadInput(self.at(cells.index(cell), column), cause_of(error)) from None
        return [values[cells[0]]] * len(cells) if constant else list(map(values.__getitem__, cells))

    def decimal_mark(self, columns: Iterable[int]) -> str | None:
        marked = [self.columns[column] for column in columns]
        marked = [cells for cells in marked if "." in (text := "".join(cells)) or "," in text]
        return decimal_mark(chain.from_iterable(marked))

    def floats(self, column: int, mark: str | None) -> list[float | None]:
        """None stands for a blank; any other text is refused."""
        cells = self.columns[column]
        text = "".join(cells)
        if _DIGITS.fullmatch(text) and (mark == "." or "." not in text):
            with suppress(ValueError):
                return list(map(float, cells)) if all(cells) else [float(x) if x else None for x in cells]
        return self.parsed(column, partial(read_float, mark=mark))
