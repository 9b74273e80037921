"""A deployment's own datasheets. One with a shipped id replaces that sheet whole, source included."""

from typing import Self

from django.db import transaction
from pydantic import model_validator

from catalog import current
from catalog.models import Sheet
from core import audit
from tco.datasheets import Accelerator, Datasheet, SystemSheet, find_accelerator
from tco.problems import BadInput
from tco.records import Entered, refuse


class Edits(Entered):
    accelerators: tuple[Accelerator, ...] = ()
    systems: tuple[SystemSheet, ...] = ()

    @model_validator(mode="after")
    def _no_id_twice(self) -> Self:
        for field in ("accelerators", "systems"):
            ids = [sheet.id for sheet in getattr(self, field)]
            if twice := [key for key in ids if ids.count(key) > 1]:
                raise refuse(f"Has two entries with the id {twice[0]}. Keep one.", field)
        return self


@transaction.atomic
def save(edits: Edits) -> int:
    """Returns how many sheets changed. For the operator, so the audit trail names no user."""
    changed = sum(_save(Sheet.Kind.ACCELERATOR, sheet) for sheet in edits.accelerators)
    changed += sum(_save(Sheet.Kind.SYSTEM, sheet) for sheet in edits.systems)
    known = current.accelerators()
    for index, sheet in enumerate(edits.accelerators):
        others = [other for other in known if other.id != sheet.id]
        for name in (sheet.id, sheet.name, *sheet.aliases):
            if other := find_accelerator(name, others):
                raise BadInput(f"accelerators.{index}", f"{name} already names {other.id}. Use another name.")
    for index, system in enumerate(edits.systems):
        if system.accelerator not in {sheet.id for sheet in known}:
            cause = f"No accelerator has the id {system.accelerator}. Add it too."
            raise BadInput(f"systems.{index}.accelerator", cause)
    return changed


def _save(kind: Sheet.Kind, sheet: Datasheet) -> bool:
    row = Sheet.objects.select_for_update().filter(kind=kind, key=sheet.id).first()
    row = row or Sheet(kind=kind, key=sheet.id)
    before = row.figures
    if before and type(sheet).load(before) == sheet:
        return False
    # A sheet set back to the shipped figures follows later releases again.
    row.edited = None if row.shipped and type(sheet).load(row.shipped) == sheet else sheet.dump()
    row.save()
    audit.record(None, "catalog.edit", "catalog", row, before, row.figures)
    return True
