"""Columns for what we tell people later, perhaps in another language."""

import json
from typing import Any

from django.db import models

from tco.words import Words, english, form_of, from_form

_MARK = "\x1ewords\x1e"
"""Parts the English, which queries search, from its parts as JSON. Text without it is plain."""


def _packed(data: Any) -> Any:
    if isinstance(data, Words) or (isinstance(data, str) and _MARK in data):
        return english(data) + _MARK + json.dumps(form_of(data), ensure_ascii=False)
    return _each(_packed, data)


def _unpacked(data: Any) -> Any:
    if isinstance(data, str) and _MARK in data:
        return from_form(json.loads(data.rpartition(_MARK)[2]))
    return _each(_unpacked, data)


def _each(change: Any, data: Any) -> Any:
    if isinstance(data, dict):
        return {change(key): change(value) for key, value in data.items()}
    return list(map(change, data)) if isinstance(data, list | tuple) else data


class WordsField(models.TextField):
    def get_prep_value(self, value: Any) -> Any:
        return _packed(super().get_prep_value(value))

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return _unpacked(value)


class WordsJSONField(models.JSONField):
    def get_prep_value(self, value: Any) -> Any:
        return _packed(super().get_prep_value(value))

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return _unpacked(super().from_db_value(value, expression, connection))
