"""The part of this subject that a case needs. `shipped` uses no database."""

from tco.case import Case
from tco.case.software import SoftwareFacts


def shipped(case: Case) -> SoftwareFacts:
    return SoftwareFacts()


def current(case: Case) -> SoftwareFacts:
    return SoftwareFacts()
