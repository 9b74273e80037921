"""Adding, changing and removing sites and workloads."""

from typing import Any, TypeVar

from django.shortcuts import get_object_or_404

from core import audit
from core.models import User
from procurement import access
from procurement.editing import check_version, consistent, locked
from procurement.models import Part, Rfp
from procurement.presets.assumptions import without_outdated
from tco.problems import BadInput

P = TypeVar("P", bound=Part)


def add_part(actor: User, rfp: Rfp, model: type[P], data: dict[str, Any]) -> P:
    """`model` is `Site` or `Workload`."""
    with locked(actor, rfp, *access.EDITORS):
        part = _store(rfp, model(rfp=rfp, version=0), model.schema(data).load(data).dump())
        audit.record(actor, f"{model.noun}.added", rfp.scope, part, after=part.spec)
    return part


def update_part(actor: User, part: P, data: dict[str, Any], version: int | None = None) -> P:
    rfp = part.rfp
    with locked(actor, rfp, *access.EDITORS):
        part = get_object_or_404(type(part), pk=part.pk)
        before = part.spec
        after = part.schema(data).load(without_outdated(before, data)).dump()
        check_version(version, part.version, before)
        if after != before:
            _store(rfp, part, after)
            audit.record(actor, f"{part.noun}.changed", rfp.scope, part, before, after)
    return part


def remove_part(actor: User, part: Part) -> None:
    """Refused while an offer refers to it."""
    rfp = part.rfp
    with locked(actor, rfp, *access.EDITORS):
        part = get_object_or_404(type(part), pk=part.pk)
        with consistent(rfp, part.section, part.key):
            part.delete()
        audit.record(actor, f"{part.noun}.removed", rfp.scope, part, before=part.spec)


def _store(rfp: Rfp, part: P, spec: dict[str, Any]) -> P:
    key = spec["id"]
    if type(part)._default_manager.filter(rfp=rfp, key=key).exclude(pk=part.pk).exists():
        raise BadInput("id", f"There is already a {part.noun} called {key}. Choose another name.")
    with consistent(rfp, part.section, key):
        part.key, part.spec, part.version = key, spec, part.version + 1
        part.save()
    return part
