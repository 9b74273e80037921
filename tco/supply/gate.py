"""The `availability` gate."""

from tco.gates.subject import Subject
from tco.results import Gate


def availability(subject: Subject) -> Gate:
    return Gate.of([])
