"""Asks every gate."""

from collections.abc import Callable

from tco.gates.dates import delivery, validity
from tco.gates.subject import Subject
from tco.results import GATES, Gate

_JUDGES: dict[str, Callable[[Subject], Gate]] = {
    "service_level": lambda subject: Gate.of(subject.sizing.service_level),
    "capacity": lambda subject: Gate.of(subject.sizing.capacity),
    "delivery": delivery,
    "validity": validity,
    "export": lambda subject: Gate.of([], outcome="undetermined"),
}


def judge(subject: Subject) -> dict[str, Gate]:
    return {name: _JUDGES[name](subject) if name in _JUDGES else Gate.of([]) for name in GATES}
