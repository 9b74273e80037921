"""What is still unknown in a result, by who should answer it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tco.ranking import names_of
from tco.results import GATES, Check, Option, Owner, Result

OWNERS: dict[Owner, str] = {
    "vendor": "The vendors",
    "procurement": "Procurement",
    "engineering": "Engineering",
    "facilities": "Facilities",
    "security": "Security",
    "finance": "Finance",
    "legal": "Legal",
}


@dataclass(frozen=True)
class Question:
    owner: Owner
    topic: str
    reason: str
    fix: str
    offers: tuple[str, ...]
    """An offer that is tried at several sites is named with its site."""


def open_questions(result: Result) -> list[Question]:
    """One that several offers share is asked once. One that names nobody falls to procurement."""
    asked: dict[tuple[Owner, str, str, str], dict[str, None]] = defaultdict(dict)
    for option, name in zip(result.options, names_of(result.options), strict=True):
        for topic, check in _unknowns(option):
            asked[check.owner or "procurement", topic, check.reason, check.fix][name] = None
    questions = [Question(*key, tuple(names)) for key, names in asked.items()]
    topics = ["Costs", *GATES.values()]
    return sorted(questions, key=lambda q: (list(OWNERS).index(q.owner), topics.index(q.topic)))


def _unknowns(option: Option) -> Iterator[tuple[str, Check]]:
    for ask in option.asks:
        yield "Costs", Check(state="unknown", reason=ask.reason, fix=ask.fix, owner=ask.owner)
    for name, label in GATES.items():
        if gate := option.gates.get(name):
            checks = gate.checks or [Check(state=gate.state, reason=gate.reason, fix=gate.fix)]
            yield from ((label, check) for check in checks if check.state == "unknown")
