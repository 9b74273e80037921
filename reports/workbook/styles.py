"""Cell formats, and writing that never lets text turn into a formula."""

import io
from collections.abc import Sequence

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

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


class Sheet(Worksheet):  # type: ignore[misc]
    book: "Book"

    def texts(self, row: int, column: int, *texts: str, look: str = "plain") -> None:
        for offset, text in enumerate(texts):
            self.write_string(row, column + offset, str(text), self.book.style(look))

    def formula(self, row: int, column: int, term: str, look: str, value: str | int = 0) -> None:
        """`value` shows until the spreadsheet has worked it out."""
        self.write_formula(row, column, f"={term}", self.book.style(look), value and str(value))

    def alarm(self, cells: str, condition: str) -> None:
        red = self.book.add_format({"font_color": "#B00020"})
        self.conditional_format(cells, {"type": "formula", "criteria": condition, "format": red})


class Book(Workbook):  # type: ignore[misc]
    """Once closed, its bytes are in `stream`."""

    def __init__(self) -> None:
        self.stream, self._styles = io.BytesIO(), dict[tuple[str, str], object]()
        super().__init__(self.stream, {"in_memory": True})

    def style(self, look: str, digits: str = "General") -> object:
        if (look, digits) not in self._styles:
            self._styles[look, digits] = self.add_format(_LOOKS[look] | {"num_format": digits})
        return self._styles[look, digits]

    def number(self, size: float, unit: str = "", look: str = "plain") -> object:
        """Digits to suit the largest value that the cells hold."""
        if unit == "share":
            return self.style(look, "0.00%")
        if abs(size) >= 1000 or float(size).is_integer():
            return self.style(look, "#,##0")
        return self.style(
            look, "#,##0.00" if abs(size) >= 10 else "0.0000" if abs(size) >= 0.001 else "0.00E+00"
        )

    def sheet(self, name: str) -> Sheet:
        sheet: Sheet = self.add_worksheet(str(name), Sheet)
        sheet.book = self
        sheet.fit_to_pages(1, 0)
        return sheet

    def table(self, name: str, columns: Sequence[tuple[str, int]]) -> Sheet:
        """A new sheet under a heading row. Each column is a title and a width."""
        sheet = self.sheet(name)
        for position, (title, width) in enumerate(columns):
            sheet.set_column(position, position, width)
            sheet.texts(0, position, title, look="head")
        sheet.freeze_panes(1, 1)
        sheet.set_landscape()
        return sheet
