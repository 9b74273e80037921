"""Whether a training plan fits."""

from tco.gates.subject import Subject
from tco.results import Check


def memory_checks(subject: Subject) -> list[Check]:
    return []
