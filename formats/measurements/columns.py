"""A table's columns as codes for their distinct texts. Telemetry repeats itself, so each is parsed once."""

import csv
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formats.tables import Table
from formats.tables.delimited import TextSheet
from tco.problems import BadInput

_BATCH = 250


class Column(NamedTuple):
    texts: dict[str, int]
    codes: NDArray[np.intp]
    """One for each of `Table.rows`."""


def read_columns(table: Table) -> dict[str, Column]:
    rows = table.rows()  # checks the limit on rows
    if isinstance(sheet := table.sheet, TextSheet):
        lines = islice(sheet.lines(), table.header.number, None)
        bare = filter(None, csv.reader(lines, delimiter=sheet.separator, skipinitialspace=True, strict=True))
        with suppress(csv.Error):
            columns = _coded(table, bare)
            if _is_clean(table, columns):
                return columns
    width = len(table.header.cells)

    def padded() -> Iterator[list[str]]:
        for row in rows:
            if sheet.separator and any(row.cells[width:]):
                raise BadInput(table.at(row), "Has more cells than the header. Check for a stray separator.")
            yield (row.cells + [""] * width)[:width]

    return _coded(table, padded())


def _coded(table: Table, rows: Iterator[list[str]]) -> dict[str, Column]:
    texts = {key: defaultdict[str, int](count().__next__) for key in table.columns}
    codes = {key: array("i") for key in table.columns}
    while batch := list(islice(rows, _BATCH)):
        if set(map(len, batch)) != {len(table.header.cells)}:
            raise csv.Error
        for key, index in table.columns.items():
            codes[key].extend(map(texts[key].__getitem__, map(itemgetter(index), batch)))
    return {key: Column(texts[key], np.array(codes[key], np.intp)) for key in table.columns}


def _is_clean(table: Table, columns: dict[str, Column]) -> bool:
    """With no empty row, repeated header or trailing space, the bare parse equals the careful one."""
    return any("" not in column.texts for column in columns.values()) and all(
        table.title(key) not in column.texts and not any(text[-1:].isspace() for text in column.texts)
        for key, column in columns.items()
    )
