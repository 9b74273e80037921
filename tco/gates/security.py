"""The `security` gate."""

from tco.gates.subject import Subject
from tco.results import Gate


def security(subject: Subject) -> Gate:
    return Gate.of([])
