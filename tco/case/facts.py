"""Catalog facts, frozen with a case so that it gives the same answer after the catalog changes."""

from tco.case.export import ExportFacts
from tco.case.shapes import ModelShape
from tco.case.shipping import ImportFacts
from tco.case.software import SoftwareFacts
from tco.case.supply import SupplyFacts
from tco.datasheets import Accelerator, SystemSheet
from tco.records import Record


class Facts(Record):
    accelerators: tuple[Accelerator, ...] = ()
    systems: tuple[SystemSheet, ...] = ()
    list_prices_usd: dict[str, tuple[float, float]] = {}
    """By accelerator, the lowest and highest price of one in a whole system."""
    shapes: dict[str, ModelShape] = {}
    """Built-in shapes, by the name that a workload gives as its `model`."""
    supply: SupplyFacts = SupplyFacts()
    software: SoftwareFacts = SoftwareFacts()
    export: ExportFacts = ExportFacts()
    imports: ImportFacts = ImportFacts()
