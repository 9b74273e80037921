"""Find a table under its titles, by the names that its columns go by."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from formats.source import Source
from formats.tables.delimited import TextSheet
from formats.tables.numbers import decimal_mark, read_decimal
from formats.tables.opening import candidates
from formats.tables.sheet import MAX_ROWS, Row, Sheet
from tco.problems import BadInput

Synonyms = Mapping[str, Collection[str]]
"""The headers of each column, best first. Case, accents and punctuation don't count."""
Required = Collection[str] | Callable[[Collection[str]], bool]

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BLANKS = {"", "-", "na", "n/a", "[n/a]", "#n/a", "nan", "null", "none"}


def plain(text: str) -> str:
    """`Preço_Unitário (R$)` as `preco unitario r`."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text[:500]) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+|%", letters.casefold()))


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: Row
    columns: Mapping[str, int]

    @property
    def above(self) -> list[Row]:
        return [row for row in self.sheet.head if row.number < self.header.number]

    def title(self, key: str) -> str:
        """The column's header as the file writes it, with any unit."""
        return self.header.cell(self.columns.get(key))

    def cell(self, row: Row, key: str) -> str:
        return row.cell(self.columns.get(key))

    def at(self, row: Row, key: str | None = None) -> str:
        return self.sheet.at(row.number, self.columns.get(key or ""))

    def rows(self) -> Iterator[Row]:
        """The rows under the header, less repeats of it."""
        header = self.header
        return (row for row in self.sheet.rows() if row.number > header.number and row.cells != header.cells)

    def floats(self, *keys: str) -> list[NDArray[np.float64]]:
        """Whole columns, one value for each of `rows`. NaN stands for a blank; any other text is refused."""
        if (quick := self._plain_floats(keys)) is not None:
            return quick
        columns: list[list[str]] = [[] for _ in keys]
        for row in self.rows():
            if self.sheet.separator and any(row.cells[len(self.header.cells) :]):
                raise BadInput(self.at(row), "Has more cells than the header. Check for a stray separator.")
            for column, key in zip(columns, keys, strict=True):
                column.append(self.cell(row, key))
        return [self._floats(key, column) for key, column in zip(keys, columns, strict=True)]

    def _floats(self, key: str, cells: list[str]) -> NDArray[np.float64]:
        distinct = dict.fromkeys(cells)
        mark = decimal_mark(distinct)
        if mark is None and self.sheet.separator != ";" and not any("," in cell for cell in distinct):
            mark = "."  # as programs write
        values = {}
        for cell in distinct:
            try:
                values[cell] = np.nan if cell.lower() in _BLANKS else float(read_decimal(cell, mark))
            except ValueError as error:
                row = next(islice(self.rows(), cells.index(cell), None))
                raise BadInput(self.at(row, key), str(error)) from None
        return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))

    def _plain_floats(self, keys: Collection[str]) -> list[NDArray[np.float64]] | None:
        """At the speed of a bare parse, for text with no quotes, blanks, ragged rows or local notation."""
        sheet = self.sheet
        if not isinstance(sheet, TextSheet) or not self.columns.keys() >= set(keys):
            return None
        text, separator, gaps = sheet.text, sheet.separator, len(self.header.cells) - 1
        start = sum(len(line) + 1 for line in islice(sheet.lines(), self.header.number))
        if text.find('"', start) >= 0 or (separator == ";" and text.find(".", start) >= 0):
            return None
        if text.count("\n") > MAX_ROWS or sheet.head[-1].number <= self.header.number:
            return None
        with suppress(ValueError):
            values = np.loadtxt(
                islice(sheet.lines(), self.header.number, None),
                delimiter=separator,
                usecols=[self.columns[key] for key in keys],
                comments=None,
                ndmin=2,
            )
            if text.count(separator, start) == gaps * len(values) and not np.isinf(values).any():
                return list(values.T)
        return None


def find_table(source: Source, synonyms: Synonyms, required: Required) -> Table | None:
    """The first of `find_tables`. Cheap and never raises, so it suits `Reader.recognises`."""
    return next(iter(find_tables(source, synonyms, required)), None)


def find_tables(
    source: Source, synonyms: Synonyms, required: Required, tidy: Callable[[str], str] = str
) -> list[Table]:
    """Each visible sheet's first header with the required columns: keys, or a test of the keys found.

    `tidy` takes from a header what its synonyms leave out, such as a currency.
    """
    try:
        sheets = [sheet for sheet in candidates(source) if not sheet.hidden]
    except BadInput:
        return []
    names = {
        _squeezed(name): (rank, key) for key, group in synonyms.items() for rank, name in enumerate(group)
    }
    enough = required if callable(required) else set(required).issubset
    tables = []
    for sheet in sheets:
        for row in sheet.head:
            if (columns := _columns(row, names, tidy)) and enough(columns.keys()):
                tables.append(Table(sheet, row, columns))
                break
    if tables and tables[0].sheet.separator:
        return [max(tables, key=lambda table: len(table.columns))]
    return tables


def _squeezed(text: str) -> str:
    return plain(text).replace(" ", "")


def _columns(row: Row, names: Mapping[str, tuple[int, str]], tidy: Callable[[str], str]) -> dict[str, int]:
    matches = []
    for column, cell in enumerate(row.cells):
        if cell and len(cell) < 200 and not (cell[0].isdigit() and cell[-1].isdigit()):
            match = names.get(_squeezed(cell)) or names.get(_squeezed(tidy(_BRACKETS.sub("", cell))))
            if match:
                matches.append((*match, column))
    return {key: column for _, key, column in sorted(matches, reverse=True)}
