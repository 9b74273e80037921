"""The software section."""

from reports.document import Section
from tco.case import Case
from tco.results import Result


def build(case: Case, result: Result) -> Section | None:
    return None
