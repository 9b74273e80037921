"""Cell formats, and writing that never lets text turn into a formula."""

from collections.abc import Iterable, Sequence
from typing import Any

from xlsxwriter import Workbook

Sheet = Any
"""An XlsxWriter worksheet; the library has no types."""

_LOOKS: dict[str, dict[str, object]] = {
    "plain": {},
    "bold": {"bold": True},
    "quiet": {"font_color": "#595959"},
    "wrapped": {"text_wrap": True, "valign": "top"},
    "title": {"bold": True, "font_size": 14},
    "head": {"bold": True, "bg_color": "#DDE5EE", "bottom": 1},
    # Blue on yellow is what finance teams use for a cell that may be typed in.
    "input": {"font_color": "#0000FF", "bg_color": "#FFFBE6"},
    "frozen": {"bg_color": "#E7E7E7"},
}


def literal(text: str) -> str:
    """Text inside a formula."""
    return '"{}"'.format(str(text).replace('"', '""'))


class Styles:
    def __init__(self, book: Workbook) -> None:
        self._book = book
        self._made: dict[tuple[str, str], object] = {}

    def __call__(self, look: str = "plain", number_format: str = "General") -> object:
        if (look, number_format) not in self._made:
            self._made[look, number_format] = self._book.add_format(
                _LOOKS[look] | {"num_format": number_format}
            )
        return self._made[look, number_format]

    def number(self, size: float, unit: str = "", look: str = "plain") -> object:
        """Digits to suit the largest value that the cells hold."""
        if unit == "share":
            return self(look, "0.00%")
        if abs(size) >= 1000 or float(size).is_integer():
            return self(look, "#,##0")
        return self(look, "#,##0.00" if abs(size) >= 10 else "0.0000" if abs(size) >= 0.001 else "0.00E+00")

    def texts(self, sheet: Sheet, row: int, column: int, texts: Iterable[str], look: str = "plain") -> None:
        for offset, text in enumerate(texts):
            sheet.write_string(row, column + offset, str(text), self(look))

    def alarm(self, sheet: Sheet, cells: str, condition: str) -> None:
        red = self._book.add_format({"font_color": "#B00020"})
        sheet.conditional_format(cells, {"type": "formula", "criteria": condition, "format": red})

    def table(self, name: str, columns: Sequence[tuple[str, int]]) -> Sheet:
        """A new sheet under a heading row. Each column is a title and a width."""
        sheet = self._book.add_worksheet(str(name))
        for position, (_, width) in enumerate(columns):
            sheet.set_column(position, position, width)
        self.texts(sheet, 0, 0, (title for title, _ in columns), "head")
        sheet.freeze_panes(1, 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        return sheet
