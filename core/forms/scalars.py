"""Controls with a single input."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from core.forms.controls import Control, Fact, Node, Sheet, Typed, join
from core.forms.numbers import read_number, shown_number, typed_number
from tco.numbers import exact_price
from tco.problems import BadInput
from tco.words import as_source, joined, say

_MOST_BOXES = 30


@dataclass(kw_only=True)
class Scalar(Control):
    """Text, and the base of whatever else fits one input."""

    input_type: str = "text"
    """An HTML input type, or `textarea`."""
    suggestions: Sequence[tuple[str, str]] = ()
    is_source: bool = False

    def show(self, value: Any) -> str:
        return f"{value}"

    def parse(self, text: str) -> Any:
        return text.replace("\r\n", "\n")

    def describe(self, value: Any) -> str:
        return self.show(value)

    @property
    def placeholder(self) -> str:
        return "" if self.default in (None, "", [], {}) else say("Assumed: {0}", self.describe(self.default))

    def fill(self, name: str, value: Any, typed: Typed) -> None:
        if value is not None:
            typed[name] = [self.show(value)]

    def read(self, name: str, path: str, original: Any, sheet: Sheet) -> Any:
        sheet.names[path] = name
        text = sheet.text(name)
        if original is not None and text == self.show(original):
            return original
        try:
            return self.parse(text) if text else None
        except BadInput as error:
            sheet.refuse(name, error.problems[0].message)
            return text

    def draw(self, name: str, sheet: Sheet) -> Node:
        return self.node("field", name, sheet, value=sheet.text(name))

    def facts(self, labels: tuple[str, ...], value: Any) -> Iterator[Fact]:
        text = self.describe(value)
        yield Fact(labels, as_source(text) if self.is_source else text)


@dataclass(kw_only=True)
class Tick(Scalar):
    input_type: str = "checkbox"

    def show(self, value: Any) -> str:
        return "on" if value else ""


@dataclass(kw_only=True)
class Number(Scalar):
    kind: type

    @property
    def is_share(self) -> bool:
        return self.about.unit.startswith("share")

    def show(self, value: Any) -> str:
        return self._written(value, typed_number)

    def describe(self, value: Any) -> str:
        if self.kind is Decimal and "{currency}" in self.about.unit:
            return self._written(value, lambda amount, percent: exact_price(amount))
        return self._written(value, shown_number)

    def _written(self, value: Any, write: Callable[..., str]) -> str:
        if self.kind is int and not self.about.unit:  # such as a year
            return str(value)
        try:
            return write(value, percent=self.is_share)
        except ArithmeticError:
            return f"{value}"

    def parse(self, text: str) -> Any:
        if self.about.unit.startswith("%"):
            text = text.removesuffix("%")
        # The ends of a range have no unit of their own, and may bound a share.
        number = read_number(text, percent=self.is_share or (self.kind is float and not self.about.unit))
        if self.kind is Decimal:
            return str(number)
        if self.kind is int and number != number.to_integral_value():
            raise BadInput("", say("{0} is not a whole number.", text))
        return self.kind(number)

    def facts(self, labels: tuple[str, ...], value: Any) -> Iterator[Fact]:
        yield Fact(labels, self.describe(value), self.about.unit.removeprefix("share").strip())


@dataclass(kw_only=True)
class NumberOrText(Scalar):
    def parse(self, text: str) -> Any:
        try:
            number = read_number(text)
        except BadInput:
            return text
        return int(number) if number == number.to_integral_value() else float(number)


@dataclass(kw_only=True)
class Json(Scalar):
    """Any type that has no better control, so that no field is out of reach."""

    input_type: str = "textarea"

    def show(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def parse(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise BadInput("", say('Write this as JSON, such as {"name": 1} or "text".')) from None


@dataclass(kw_only=True)
class Choice(Scalar):
    choices: list[tuple[Any, str]]
    input_type: str = "select"

    def parse(self, text: str) -> Any:
        return next((value for value, _ in self.choices if str(value) == text), text)

    def describe(self, value: Any) -> str:
        return next((label for known, label in self.choices if str(known) == str(value)), str(value))

    def options(self, chosen: list[str]) -> list[tuple[str, str, bool]]:
        labels = {str(value): label for value, label in self.choices}
        # A stored value that is no longer on offer stays, or saving the form would drop it unseen.
        labels |= {text: text for text in chosen if text and text not in labels}
        return [(text, label, text in chosen) for text, label in labels.items()]

    def draw(self, name: str, sheet: Sheet) -> Node:
        text = sheet.text(name)
        return self.node("field", name, sheet, value=text, options=self.options([text]))


@dataclass(kw_only=True)
class Values(Scalar):
    """A list of plain values, one to a line, since a comma may be part of a value."""

    item: Scalar
    input_type: str = "textarea"
    hint = say("One on each line.")

    def show(self, value: Any) -> str:
        return "\n".join(map(self.item.show, value))

    def parse(self, text: str) -> Any:
        return [self.item.parse(line.strip()) for line in re.split(r"[\r\n]+", text) if line.strip()]

    def describe(self, value: Any) -> str:
        return joined(map(self.item.describe, value), "; ") or say("None")


@dataclass(kw_only=True)
class Checkboxes(Values):
    item: Choice

    @property
    def is_long(self) -> bool:
        """Then only what is ticked gets a box, and the rest are picked from a list."""
        return len(self.item.choices) > _MOST_BOXES

    def _ticked(self, name: str, sheet: Sheet) -> list[str]:
        return list(dict.fromkeys(filter(None, sheet.typed.get(name, []))))

    def fill(self, name: str, value: Any, typed: Typed) -> None:
        typed[name] = [str(item) for item in value or ()]

    def read(self, name: str, path: str, original: Any, sheet: Sheet) -> Any:
        ticked = self._ticked(name, sheet)
        sheet.names |= {path: name} | {join(path, index): name for index in range(len(ticked))}
        if original is not None and set(ticked) == set(map(str, original)):
            return original
        return [self.item.parse(text) for text in ticked] or None

    def draw(self, name: str, sheet: Sheet) -> Node:
        ticked = self._ticked(name, sheet)
        return self.node(
            "checkboxes", name, sheet, value=joined(ticked, " "), options=self.item.options(ticked)
        )
