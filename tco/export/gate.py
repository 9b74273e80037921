"""The `export` gate."""

from tco.gates.subject import Subject
from tco.results import Gate


def export(subject: Subject) -> Gate:
    return Gate.of([], outcome="undetermined")
