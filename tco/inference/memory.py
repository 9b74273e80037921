"""Whether the model and its KV cache fit."""

from tco.gates.subject import Subject
from tco.results import Check


def memory_checks(subject: Subject) -> list[Check]:
    return []
