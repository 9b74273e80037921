"""A script: a workbook on standard input, its sheets as JSON on standard output.

The parser allocates whatever size a file claims and aborts its process when it cannot, so it gets one of
its own, with a memory limit. Nothing of the project is imported, which keeps the start quick.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY_BYTES = 1536 * 2**20
CHARACTERS_PER_CELL = 20
"""On average, at the limit. One long text can fill any number of cells at no cost in the file."""


def _cell(value: object) -> str | int | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return str(value).strip()


def _unpacked(content: bytes, max_cells: int) -> list[dict[str, Any]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    found, cells = [], 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if (cells := cells + sheet.height * sheet.width) > max_cells:
            raise MemoryError
        rows = []
        if sheet.start:
            for number, row in enumerate(sheet.iter_rows(), 1):
                if row.count("") < len(row):
                    margin = [""] * (sheet.start[1] + sheet.width - len(row))
                    rows.append((number, [*margin, *map(_cell, row)]))
        found.append({"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible, "rows": rows})
    return found


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        max_cells = int(sys.argv[1])
        text = json.dumps(_unpacked(sys.stdin.buffer.read(), max_cells))
        print(text if len(text) <= CHARACTERS_PER_CELL * max_cells else '"large"')
    except PasswordError:
        print('"password"')
    except MemoryError:
        print('"large"')
    except CalamineError as error:
        print('"large"' if "limit exceeded" in str(error) else '"damaged"')


if __name__ == "__main__":
    main()
