"""The fabric scorecard."""

from tco.gates.subject import Subject


def assess_fabric(subject: Subject) -> None:
    return None
