"""A list's filters. A value that makes no sense is refused, never ignored."""

from collections.abc import Iterable, Mapping
from typing import Any

import django_filters  # type: ignore[import-untyped]
from django.db.models import QuerySet
from rest_framework.exceptions import ValidationError

Filter = Any


def exact(field: str) -> Filter:
    return django_filters.CharFilter(field)


def contains(field: str) -> Filter:
    return django_filters.CharFilter(field, "icontains", help_text="A part of it, in any case.")


def choice(field: str, values: Iterable[str]) -> Filter:
    return django_filters.ChoiceFilter(field, choices=[(value, value) for value in values])


def flag(field: str, lookup: str = "exact") -> Filter:
    choices = [("true", "true"), ("false", "false")]
    return django_filters.TypedChoiceFilter(field, lookup, choices=choices, coerce="true".__eq__)


def narrowed(rows: QuerySet[Any], filters: dict[str, Filter], query: Mapping[str, Any]) -> Any:
    asked = type("Filters", (django_filters.FilterSet,), dict(filters))(query, rows)
    if not asked.is_valid():
        raise ValidationError(asked.errors)
    return asked.qs
