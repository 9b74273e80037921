"""What is still unknown in a result, by who should answer it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tco.checks import Check, Owner
from tco.names import GateName
from tco.ranking import names_of
from tco.results import Option, Result
from tco.words import say

OWNERS: dict[Owner, str] = {
    "vendor": say("The vendors"),
    "procurement": say("Procurement"),
    "engineering": say("Engineering"),
    "facilities": say("Facilities"),
    "security": say("Security"),
    "finance": say("Finance"),
    "legal": say("Legal"),
}


@dataclass(frozen=True)
class Question:
    owner: Owner
    gate: GateName | None
    """None for a question on costs."""
    reason: str
    fix: str
    offers: tuple[str, ...]
    """An offer that is tried at several sites is named with its site."""

    @property
    def topic(self) -> str:
        return self.gate.label if self.gate else say("Costs")


def open_questions(result: Result) -> list[Question]:
    """One that several offers share is asked once. One that names nobody falls to procurement."""
    asked: dict[tuple[Owner, GateName | None, str, str], dict[str, None]] = defaultdict(dict)
    for option, name in zip(result.options, names_of(result.options), strict=True):
        for gate, check in _unknowns(option):
            asked[check.owner or "procurement", gate, check.reason, check.fix][name] = None
    questions = [Question(*key, tuple(names)) for key, names in asked.items()]
    gates = [None, *GateName]
    return sorted(questions, key=lambda q: (list(OWNERS).index(q.owner), gates.index(q.gate)))


def _unknowns(option: Option) -> Iterator[tuple[GateName | None, Check]]:
    for ask in option.asks:
        yield None, Check.unknown(ask.reason, ask.fix, ask.owner)
    for name, gate in option.gates.items():
        yield from ((name, check) for check in gate.findings if check.state == "unknown")
