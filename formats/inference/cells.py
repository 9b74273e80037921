"""What the readers of benchmark tables share."""

import csv
import io
import re
from collections.abc import Iterable, Mapping

from formats.tables import Row, Sheet
from tco.problems import BadInput
from tco.words import say

is_total = re.compile(
    r"((grand |sub-?)?tota(l|ls|les|is)|sum|suma|soma|average|mean|promedio|média):?", re.IGNORECASE
).fullmatch
"""Of a row's first cell. A row of totals would pass for the fastest run."""


def check_width(sheet: Sheet, row: Row, header: Row) -> None:
    """Unlike `Table.fitted`, it knows that a spreadsheet pads the header out to the widest row."""
    width = max(column for column, cell in enumerate(header.cells, 1) if cell)
    if any(row.cells[width:]) or len(row.cells) < width:
        raise BadInput(
            sheet.at(row.number),
            say(
                "Has {0} cells under {1} headers. Check for a stray or missing separator.",
                len(row.cells),
                width,
            ),
        )


def kept_csv(rows: Mapping[int, Iterable[object]]) -> bytes:
    """Each row on its own line number."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerows(rows.get(number, ()) for number in range(1, max(rows) + 1))
    return buffer.getvalue().encode()


def unambiguous(figure: float | None) -> str:
    """`1.234` could be read as thousands, and `1.2340` cannot."""
    text = "" if figure is None else repr(figure)
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text
