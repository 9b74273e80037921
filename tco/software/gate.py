"""The `software` gate."""

from tco.gates.subject import Subject
from tco.results import Gate


def software(subject: Subject) -> Gate:
    return Gate.of([])
