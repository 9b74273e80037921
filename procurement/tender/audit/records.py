"""Every row that belongs to an RFP, found through the foreign keys, so that no new table is forgotten.

A model keeps rows out with a classmethod `archived(rows)`, and columns with `not_archived`.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from procurement.models import Rfp
from procurement.models.audit import Archive


def tables(rfp: Rfp) -> Iterator[QuerySet[Any]]:
    found: dict[type[Model], QuerySet[Any]] = {Rfp: Rfp.objects.filter(pk=rfp.pk)}
    waiting: list[type[Model]] = [Rfp]
    for parent in waiting:
        for model in apps.get_models():
            keys = [field for field in model._meta.concrete_fields if field.related_model is parent]
            if keys and model not in found and model is not Archive:
                key = min(keys, key=lambda field: field.null)
                rows = model._base_manager.filter(**{f"{key.name}__in": found[parent].values("pk")})
                found[model] = model.archived(rows) if hasattr(model, "archived") else rows
                waiting.append(model)
    return (rows.order_by("pk") for rows in found.values())


def columns(model: type[Model]) -> list[str]:
    hidden = getattr(model, "not_archived", ())
    return [field.attname for field in model._meta.concrete_fields if field.name not in hidden]


def referred(rows: QuerySet[Any], target: type[Model]) -> set[int]:
    """The ids of `target` that these rows name."""
    shown = columns(rows.model)
    keys = [f.attname for f in rows.model._meta.concrete_fields if f.related_model is target]
    return {pk for key in keys if key in shown for pk in rows.values_list(key, flat=True) if pk}
