"""What a table knows of a row. How a cell looks is its template's business."""

import datetime
import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from decimal import Decimal
from typing import Any

from django.utils.text import slugify

from tco.spelling import folded
from tco.words import english

Value = str | int | float | Decimal | datetime.date | None


@dataclass(frozen=True)
class Column:
    label: str
    source: str | Callable[[Any], object]
    """A path of attributes or keys, such as `job__state`, or a function of the row."""
    _: KW_ONLY
    numeric: bool = False
    choice: bool = False
    """Gets a filter that lists its values."""
    shown: bool = True
    """False for what has no cell of its own, and is still searched and exported."""
    words: Mapping[Any, str] = field(default_factory=dict)
    """What to call stored codes."""
    cell: Callable[[Any], str] | None = None
    """Draws the cell, where a template can't as the columns come from data."""

    @property
    def name(self) -> str:
        return slugify(english(self.label))

    def value(self, row: Any) -> Value:
        if callable(self.source):
            row = self.source(row)
        else:
            for step in self.source.split("__"):
                if row is not None:
                    row = row.get(step) if isinstance(row, Mapping) else getattr(row, step)
        if row is None or row == "":
            return None
        return row if isinstance(row, str | int | float | Decimal | datetime.date) else str(row)

    def worded(self, row: Any) -> Value:
        value = self.value(row)
        return self.words.get(value, value)


def order_of(value: Value) -> tuple[bool, Any]:
    """Digits in text sort as numbers: offer-2 comes before offer-10."""
    if not isinstance(value, str):
        return False, value
    parts = re.split(r"([0-9]{1,18})", folded(str(value)))
    return True, [int(part) if at % 2 else part for at, part in enumerate(parts)]
