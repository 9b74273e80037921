"""Asks every gate."""

from collections.abc import Callable

from tco.export.gate import export
from tco.facility.gate import facility
from tco.gates.dates import delivery
from tco.gates.security import security
from tco.gates.subject import Subject
from tco.gates.validity import validity
from tco.inference.comparability import sender_checks
from tco.kinds import KINDS
from tco.results import GATES, Check, Gate
from tco.software.gate import software
from tco.supply.gate import availability

_JUDGES: dict[str, Callable[[Subject], Gate]] = {
    "service_level": lambda subject: Gate.of(
        [*sender_checks(subject.situation), *subject.sizing.service_level]
    ),
    "capacity": lambda subject: Gate.of(subject.sizing.capacity),
    "memory": lambda subject: Gate.of(KINDS[subject.situation.workload.kind].memory(subject)),
    "facility": facility,
    "delivery": delivery,
    "validity": validity,
    "availability": availability,
    "software": software,
    "security": security,
    "export": export,
}


_PROVIDERS_OWN = ("memory", "facility", "software")
"""What the buyer of tokens never has to fit, host or port."""


def judge(subject: Subject) -> dict[str, Gate]:
    return {name: _answer(name, subject) for name in GATES}


def _answer(name: str, subject: Subject) -> Gate:
    if subject.situation.offer.kind == "api" and name in _PROVIDERS_OWN:
        return Gate.of([Check(state="pass", reason="Does not apply: the provider runs the model.")])
    return _JUDGES[name](subject)
