"""The part of this subject that a case needs. `shipped` uses no database."""

from tco.case import Case
from tco.case.export import ExportFacts


def shipped(case: Case) -> ExportFacts:
    return ExportFacts()


def current(case: Case) -> ExportFacts:
    return ExportFacts()
