"""What a gate answers."""

from collections.abc import Iterable
from typing import Literal, Self

from tco.records import Record
from tco.words import Said, joined, say

State = Literal["pass", "conditional", "unknown", "fail"]


STATES: tuple[State, ...] = ("pass", "conditional", "unknown", "fail")
"""Best first."""


Owner = Literal["procurement", "vendor", "engineering", "facilities", "security", "finance", "legal"]


class Check(Record):
    """One finding of a gate."""

    state: State
    reason: Said
    fix: Said = ""
    """What would change the answer."""
    owner: Owner | None = None
    """Who can supply the fix."""
    name: Said = ""

    @classmethod
    def of(cls, state: State, reason: str, fix: str, owner: Owner, *, name: str = "") -> Self:
        return cls(state=state, reason=reason, fix=fix, owner=owner, name=name)

    @classmethod
    def passed(cls, reason: str, *, name: str = "") -> Self:
        return cls(state="pass", reason=reason, name=name)

    @classmethod
    def conditional(cls, reason: str, fix: str, owner: Owner, *, name: str = "") -> Self:
        return cls(state="conditional", reason=reason, fix=fix, owner=owner, name=name)

    @classmethod
    def unknown(cls, reason: str, fix: str, owner: Owner, *, name: str = "") -> Self:
        return cls(state="unknown", reason=reason, fix=fix, owner=owner, name=name)

    @classmethod
    def failed(cls, reason: str, fix: str, owner: Owner, *, name: str = "") -> Self:
        return cls(state="fail", reason=reason, fix=fix, owner=owner, name=name)


class Gate(Record):
    state: State
    reason: Said
    fix: Said = ""
    checks: tuple[Check, ...] = ()
    outcome: str | None = None
    """The export gate's alone."""

    @classmethod
    def of(cls, checks: Iterable[Check], outcome: str | None = None) -> Self:
        """The worst finding decides, and a gate that has checked nothing is unknown."""
        found = tuple(checks) or (Check(state="unknown", reason=say("Not assessed.")),)
        state = max((check.state for check in found), key=STATES.index)
        deciding = [check for check in found if check.state == state]
        reason = joined(dict.fromkeys(check.reason for check in deciding), " ")
        fix = joined(dict.fromkeys(check.fix for check in deciding if check.fix), " ")
        return cls(state=state, reason=reason, fix=fix, checks=found, outcome=outcome)

    @property
    def findings(self) -> tuple[Check, ...]:
        return self.checks or (Check(state=self.state, reason=self.reason, fix=self.fix),)
