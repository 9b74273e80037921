"""The scorecard's sections, in reading order.

Each module has `build(case, result, shortlist=None) -> Section | None`.
Named here, it gets a page and a place in the PDF. Only the PDF gives a shortlist.
"""

from importlib import import_module
from types import ModuleType

from reports.document import Section
from reports.shortlist import Shortlist
from tco.case import Case
from tco.results import Result

ORDER = (
    "ranking",
    "gates",
    "scores",
    "costs",
    "tco_report",
    "uncertainty",
    "scenarios",
    "targets",
    "split",
    "performance",
    "comparability",
    "memory",
    "scale",
    "fabric",
    "proof",
    "facility",
    "supply",
    "software",
    "security",
    "export",
    "screening",
    "landed",
    "latin_america",
    "responses",
    "history",
    "assumptions",
)


def modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{name}") for name in ORDER]


def build_sections(case: Case, result: Result, shortlist: Shortlist | None = None) -> list[Section]:
    built = (module.build(case, result, shortlist) for module in modules())
    return [section for section in built if section is not None]
