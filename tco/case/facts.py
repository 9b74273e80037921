"""Catalog facts, frozen with a case so that it gives the same answer after the catalog changes."""

from tco.case.export import ExportFacts
from tco.case.shapes import ModelShape
from tco.case.shipping import ImportFacts
from tco.case.software import SoftwareFacts
from tco.case.supply import SupplyFacts
from tco.case.systems import System
from tco.datasheets import Accelerator, SystemSheet, find_accelerator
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

    def sheet_of(self, system: System | None) -> SystemSheet | None:
        return next((sheet for sheet in self.systems if system and sheet.id == system.catalog), None)

    def accelerator_of(self, system: System | None) -> Accelerator | None:
        sheet = self.sheet_of(system)
        name = (system and system.accelerator) or (sheet and sheet.accelerator)
        return find_accelerator(name, self.accelerators) if name else None
