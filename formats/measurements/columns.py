"""A table's columns as codes for their distinct texts. Telemetry repeats itself, so each is parsed once."""

from array import array
from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formats.tables import Table


class Column(NamedTuple):
    texts: dict[str, int]
    codes: NDArray[np.intp]
    """One for each of `Table.rows`."""


def read_columns(table: Table) -> dict[str, Column]:
    texts = {key: defaultdict[str, int](count().__next__) for key in table.columns}
    codes = {key: array("i") for key in table.columns}
    for grid in table.grids(table.columns.values(), table.padded):
        for key, column in table.columns.items():
            codes[key].extend(map(texts[key].__getitem__, grid.cells(column)))
    return {key: Column(texts[key], np.array(codes[key], np.intp)) for key in table.columns}
