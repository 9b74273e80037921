"""This deployment's datasheets: the shipped ones, with its own edits and additions."""

import json
from functools import lru_cache
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast, Coalesce

from catalog.models import Sheet
from tco.datasheets import Accelerator, Datasheet, SystemSheet


def accelerators() -> tuple[Accelerator, ...]:
    return _sheets(Sheet.Kind.ACCELERATOR, Accelerator)


def systems() -> tuple[SystemSheet, ...]:
    return _sheets(Sheet.Kind.SYSTEM, SystemSheet)


def _sheets(kind: Sheet.Kind, record: type[Datasheet]) -> tuple[Any, ...]:
    figures = Cast(Coalesce("edited", "shipped"), TextField())
    return tuple(
        _loaded(record, text) for text in Sheet.objects.filter(kind=kind).values_list(figures, flat=True)
    )


@lru_cache(maxsize=2000)
def _loaded(record: type[Datasheet], text: str) -> Datasheet:
    """Most pages read every sheet, and checking them again would cost more than the query."""
    return record.load(json.loads(text))
