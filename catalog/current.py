"""This deployment's datasheets: the shipped ones, with its own edits and additions."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import Http404

from catalog import builtin
from catalog.models import Sheet
from tco.case import Facts
from tco.case.software import Library
from tco.datasheets import Accelerator, Datasheet, SystemSheet
from tco.upgrades import upgraded

D = TypeVar("D", bound=Datasheet | Library)


def accelerators() -> tuple[Accelerator, ...]:
    return _sheets(Sheet.Kind.ACCELERATOR, Accelerator)


def systems() -> tuple[SystemSheet, ...]:
    return _sheets(Sheet.Kind.SYSTEM, SystemSheet)


def hardware() -> Facts:
    return builtin.hardware(accelerators(), systems())


def _sheets(kind: Sheet.Kind, record: type[Datasheet]) -> tuple[Any, ...]:
    texts = (Cast(name, TextField()) for name in ("shipped", "edited"))
    rows = Sheet.objects.filter(kind=kind).values_list(*texts, "schema_version")
    return tuple(_loaded(record, *row) for row in rows)


@lru_cache(maxsize=2000)
def _loaded(record: type[Datasheet], shipped: str, edited: str | None, version: int) -> Datasheet:
    """Most pages read every sheet, and checking them again would cost more than the query."""
    return record.load(upgraded("datasheet", json.loads(edited), version) if edited else json.loads(shipped))


def named_or_404(sheets: Iterable[D], key: str) -> D:
    for sheet in sheets:
        if sheet.id == key:
            return sheet
    raise Http404
