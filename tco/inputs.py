"""Turns a record's fields into inputs that know their label, unit, source and grade."""

from dataclasses import dataclass, replace
from functools import cache

from tco.case.sourced import Provenance, Sourced
from tco.expression import Expr, given
from tco.records import About, Grade

_UNSTATED = Provenance()


@dataclass(frozen=True)
class Inputs:
    record: Sourced
    key: str
    """The record's path, by ids rather than positions, so that a new offer renames nothing."""
    source: str
    grade: Grade
    """`source` and `grade` hold where the record states none."""
    currency: str

    def __call__(self, field: str, label: str = "", *, held: bool = False) -> Expr:
        """A field that has a value. One left at its default is an assumption."""
        if field not in self.record.model_fields_set:
            return self.assumed(field, getattr(self.record, field), "Default", label, held=held)
        stated = self.record.inputs.get(field) or _UNSTATED
        source = stated.source or self.record.source or self.source
        grade = stated.grade or self.record.grade or self.grade
        return self._input(field, float(getattr(self.record, field)), source, grade, label, held)

    def maybe(self, field: str, label: str = "", *, held: bool = False) -> Expr | None:
        return None if getattr(self.record, field) is None else self(field, label, held=held)

    def assumed(self, field: str, value: float, reason: str, label: str = "", *, held: bool = False) -> Expr:
        """A visible stand-in for a field that was left blank."""
        return self._input(field, float(value), reason, "assumed", label, held)

    def within(self, record: Sourced, path: str, grade: Grade | None = None) -> "Inputs":
        """A nested record, which inherits this one's source, and its grade unless another is given."""
        source = self.record.source or self.source
        grade = grade or self.record.grade or self.grade
        return replace(self, record=record, key=f"{self.key}.{path}", source=source, grade=grade)

    def priced_in(self, currency: str | None) -> "Inputs":
        return replace(self, currency=currency or self.currency)

    def _input(self, field: str, value: float, source: str, grade: Grade, label: str, held: bool) -> Expr:
        about = _about(type(self.record), field)
        stated = self.record.inputs.get(field) or _UNSTATED
        between = None if stated.low is None or stated.high is None else (stated.low, stated.high)
        unit = about.unit.replace("{currency}", self.currency)
        key = f"{self.key}.{field}"
        return given(key, label or about.label, value, unit, source, grade, between=between, held=held)


@cache
def _about(record: type[Sourced], field: str) -> About:
    return record.about(field)
