"""The part of this subject that a case needs. `shipped` uses no database."""

from tco.case import Case
from tco.case.supply import SupplyFacts


def shipped(case: Case) -> SupplyFacts:
    return SupplyFacts()


def current(case: Case) -> SupplyFacts:
    return SupplyFacts()
