"""A datasheet's figures as a page shows them. Unknown and not applicable are words, never zeros."""

from collections.abc import Iterable
from dataclasses import dataclass

from tco.datasheets import Datasheet
from tco.numbers import number
from tco.records import About
from tco.words import say, spelled


@dataclass(frozen=True)
class Figure:
    label: str
    unit: str
    text: str
    """Empty when there is no value."""
    not_applicable: bool
    unconfirmed: bool


def figure(sheet: Datasheet, field: str) -> Figure:
    about, value = sheet.about(field), getattr(sheet, field)
    unit = about.unit
    if value is None or isinstance(value, str):
        text = spelled(value) if value and value.isalpha() else value or ""
    elif unit == "share":
        text, unit = say("{0}%", number(value * 100, 10)), ""
    else:
        text = number(value, 10)
    return Figure(about.label, unit, text, field in sheet.not_applicable, field in sheet.unconfirmed)


def figures(sheet: Datasheet, fields: Iterable[str] | None = None) -> list[Figure]:
    """By default, of every field that has a label."""
    if fields is None:
        declared = type(sheet).model_fields.items()
        fields = [name for name, field in declared if any(isinstance(item, About) for item in field.metadata)]
    return [figure(sheet, field) for field in fields]
