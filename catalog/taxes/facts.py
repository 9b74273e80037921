"""The part of this subject that a case needs. `shipped` uses no database."""

from tco.case import Case
from tco.case.shipping import ImportFacts


def shipped(case: Case) -> ImportFacts:
    return ImportFacts()


def current(case: Case) -> ImportFacts:
    return ImportFacts()
