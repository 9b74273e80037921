"""The same offer in each country of Latin America."""

from tco.gates.subject import Subject


def assess_countries(subject: Subject) -> None:
    return None
