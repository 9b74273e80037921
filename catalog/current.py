"""This deployment's datasheets: the shipped ones, with its own edits and additions."""

from catalog.models import Sheet
from tco.datasheets import Accelerator, SystemSheet


def accelerators() -> tuple[Accelerator, ...]:
    return tuple(Accelerator.load(row.figures) for row in Sheet.objects.filter(kind=Sheet.Kind.ACCELERATOR))


def systems() -> tuple[SystemSheet, ...]:
    return tuple(SystemSheet.load(row.figures) for row in Sheet.objects.filter(kind=Sheet.Kind.SYSTEM))
