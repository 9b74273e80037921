"""The proof-of-concept checklist."""

from tco.gates.subject import Subject


def assess_proof(subject: Subject) -> None:
    return None
