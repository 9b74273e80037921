"""xlsx, xls and ods. A formula is read by the value that was saved with it."""

import json
import subprocess
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from formats import compound
from formats.fields import printable
from formats.folders import folder_in_zip, is_zip
from formats.source import Source
from formats.tables.sheet import Row, Sheet, Typed, column_letters
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import say

_START_S = 15
_CELLS_PER_S = 200_000


class BookSheet(Sheet):
    def __init__(self, file: str, name: str, hidden: bool, rows: list[tuple[int, list[Any]]]) -> None:
        self.file, self.name, self.hidden, self._rows = file, printable(name), hidden, rows
        self.signs: list[tuple[int, int, str]] = []
        """The row, column and number format of its cells, as far as they have been looked up."""
        self.signs_to_row = 0

    def kept(self) -> dict[str, Any]:
        """As JSON, for `reopened`."""
        return {key: vars(self)[key] for key in ("name", "hidden", "_rows", "signs", "signs_to_row")}

    @classmethod
    def reopened(cls, file: str, kept: dict[str, Any]) -> "BookSheet":
        sheet = cls(file, "", False, [])
        vars(sheet).update(kept)
        return sheet

    def span_cells(self) -> int:
        return max((row[0] for row in self._rows), default=0) * max(
            (len(x[1]) for x in self._rows), default=0
        )

    def at(self, row: int, column: int | None = None) -> str:
        place = say("row {0}", row) if column is None else say("cell {0}{1}", column_letters(column), row)
        return say("{0}, sheet {1}, {2}", self.file, self.name, place)

    def rows(self) -> Iterator[Row]:
        for number, values in self._rows:
            if any(cells := [value if isinstance(value, str) else _typed(value) for value in values]):
                yield Row(number, cells)


def _typed(number: float) -> Typed:
    # A spreadsheet shows 15 digits. The rest is binary noise: 7 × 7592600.1 is saved as 53148200.699999996.
    return Typed(f"{Decimal(f'{number:.15g}'):f}")


def workbook_format(source: Source) -> str | None:
    content = source.content
    if content.startswith(compound.MAGIC):
        if compound.is_outlook_mail(content):
            return None
        names = ("Workbook", "Book", "EncryptedPackage")
        return "xls" if any(f"{name}\0".encode("utf-16-le") in content for name in names) else None
    if not is_zip(source):
        return None
    try:
        parts = folder_in_zip(source).loaders
        if "mimetype" in parts and b"opendocument.spreadsheet" in parts["mimetype"]():
            return "ods"
    except BadInput:  # damaged or too large, as whoever opens it as a zip will say
        return None
    return "xlsx" if {"xl/workbook.xml", "xl/workbook.bin"} & parts.keys() else None


def book_sheets(source: Source) -> list[BookSheet]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpack.py")), str(source.max_cells)]
    timeout_s = _START_S + source.max_cells / _CELLS_PER_S
    try:
        done = subprocess.run(command, input=source.content, capture_output=True, timeout=timeout_s)
    except subprocess.TimeoutExpired:
        raise BadInput(source.name, say("Takes too long to open. Save the table alone, as CSV.")) from None
    if done.returncode:
        found: Any = "large" if b"memory allocation" in done.stderr else "damaged"
    else:
        found = json.loads(done.stdout)
    refusals = {
        "password": say("Is protected by a password. Save it again without one."),
        "damaged": say("The workbook is damaged or cut off. Open it and save it again."),
        "large": say(
            "Spans more than the limit of {0} cells. Delete stray cells, or save it as CSV.",
            exact(source.max_cells),
        ),
    }
    if isinstance(found, str):
        raise BadInput(source.name, refusals[found])
    return [BookSheet(source.name, **sheet) for sheet in found]
