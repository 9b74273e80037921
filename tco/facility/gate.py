"""The `facility` gate."""

from tco.gates.subject import Subject
from tco.results import Gate


def facility(subject: Subject) -> Gate:
    return Gate.of([])
