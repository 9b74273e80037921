"""A file's sheets, whatever its format."""

from collections.abc import Sequence

from formats.source import Source
from formats.tables.delimited import text_sheets
from formats.tables.sheet import Sheet
from formats.tables.workbooks import book_sheets, workbook_format
from tco.problems import BadInput


def is_workbook(source: Source) -> bool:
    return workbook_format(source) is not None


def sheets(source: Source) -> Sequence[Sheet]:
    """A workbook's sheets or a text file's one. Empty for other files; `BadInput` if damaged."""
    found = candidates(source)
    return found[:1] if found and found[0].separator else found


def candidates(source: Source) -> Sequence[Sheet]:
    """As `sheets`, but text comes once for each separator that it could have."""
    views = vars(source)  # kept with the source's other views, because every reader asks
    if "sheets" not in views:
        try:
            views["sheets"] = _opened(source)
        except BadInput as problem:
            views["sheets"] = problem
    found: Sequence[Sheet] | BadInput = views["sheets"]
    if isinstance(found, BadInput):
        raise found
    return found


def _opened(source: Source) -> Sequence[Sheet]:
    if is_workbook(source):
        return book_sheets(source)
    if source.text[:100].lstrip().startswith(("{", "[{", "[\n")) or not source.text:
        return ()
    return text_sheets(source.name, source.text)
