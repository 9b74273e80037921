"""Catalog facts, frozen with a case so that it gives the same answer after the catalog changes."""

from tco.case.shapes import ModelShape
from tco.datasheets import Accelerator, SystemSheet
from tco.records import Record


class Facts(Record):
    accelerators: tuple[Accelerator, ...] = ()
    systems: tuple[SystemSheet, ...] = ()
    shapes: dict[str, ModelShape] = {}
    """Built-in shapes, by the name that a workload gives as its `model`."""
