"""Tables as CSV files in which people's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse

from core.files import attachment

# Spreadsheets skip leading blanks, and East Asian editions also take the full-width signs.
_FORMULA = re.compile("[\t\r\n]|\\s*[=+\\-@\uff1d\uff0b\uff0d\uff20]")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Pass numbers as numbers: the text "-5" is guarded, and the number -5 is not. None is an empty cell."""
    out = io.StringIO()
    # Quoting all text keeps a semicolon from starting a cell where that is the local separator.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in (header, *rows):
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row
        )
    return out.getvalue().encode("utf-8-sig", errors="replace")  # without the mark, Excel garbles accents


def csv_download(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    return attachment(csv_bytes(header, rows), filename, "text/csv; charset=utf-8")
