"""An offer's legal standing at one place, from rules, determination, licences and screening together.

The gate, legal's pages and every report take it from here, so they cannot disagree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tco.case import Case, Offer
from tco.case.export import Determination, HeldLicence, Ruling
from tco.case.screening import ListUsed, ScreenedParty
from tco.checks import Check, Gate, State
from tco.export.decision import finding
from tco.export.flags import ExportFlags
from tco.numbers import exact
from tco.screening.gate import screened_parties, screening_checks
from tco.situation import situations
from tco.words import joined, say

STATUSES = {
    "listed": say("Restricted party"),
    "blocked": say("Blocked"),
    "reopened": say("Reopened"),
    "refused": say("Licence refused"),
    "undecided": say("Not decided"),
    "incomplete": say("Facts missing"),
    "screening": say("Screening open"),
    "short": say("Licence too small"),
    "conditions": say("Conditions set"),
    "unlicensed": say("Licence lacking"),
    "cleared": say("Cleared"),
}
"""The first that holds names the standing."""
QUANTITY = "licence_quantity"
_APPLY_FOR_REST = say("Apply for a licence for the rest.")
Finding = tuple[str, Check]
"""A check, after the status that it gives."""


@dataclass(frozen=True)
class Standing:
    kind: str
    flags: ExportFlags
    determination: Determination | None
    """Its `reopened` says whether anything that it rests on has changed."""
    licences: Sequence[HeldLicence]
    """Those for the destination."""
    lists: Sequence[ListUsed]
    parties: Sequence[ScreenedParty]
    fleet: int = field(default=0, kw_only=True)
    """The accelerators to be licensed. 0 until a fleet is sized."""

    @property
    def ruling(self) -> Ruling | None:
        """The one that still stands."""
        found = self.determination
        return found.ruling if found and not found.reopened else None

    @property
    def needs_licence(self) -> bool:
        return self.flags.decision.needs_authorisation and not (self.ruling and self.ruling.authorisation)

    @property
    def valid_licences(self) -> list[HeldLicence]:
        return [each for each in self.licences if each.valid_on(self.flags.deal.date)]

    @property
    def usable_licences(self) -> list[HeldLicence]:
        """The valid ones, or else the applications."""
        return self.valid_licences or [each for each in self.licences if each.status == "applied"]

    @property
    def cover(self) -> int | None:
        """The accelerators left on its licences. None where no quantity binds."""
        binds = self.needs_licence and self.valid_licences and self.kind != "api"
        return sum(each.left for each in self.valid_licences) if binds else None

    @property
    def finding(self) -> str:
        return finding(self.flags.decision, rented=self.kind != "purchase")

    @property
    def checks(self) -> list[Check]:
        return [check for _, check in self._findings]

    @cached_property
    def status(self) -> str:
        return min((status for status, _ in self._findings), key=list(STATUSES).index)

    @property
    def label(self) -> str:
        return STATUSES[self.status]

    @property
    def state(self) -> State:
        return Gate.of(self.checks).state

    @property
    def note(self) -> str:
        """What goes beside the label."""
        found, status = self.determination, self.status
        if status in ("cleared", "conditions") and self.cover is not None:
            return say("Accelerators that its licences still cover: {0}.", exact(self.cover))
        if status in ("cleared", "conditions", "undecided"):
            return ""
        if found and status in ("reopened", "blocked"):
            return found.reopened
        return joined((check.reason for each, check in self._findings if each == status), " ")

    @cached_property
    def _findings(self) -> list[Finding]:
        by_state = {"pass": "cleared", "fail": "listed"}
        screened = screening_checks(self.lists, self.parties)
        return [
            *self._short(),
            *self._decided(),
            *(self._licensed() if self.needs_licence else ()),
            *((by_state.get(check.state, "screening"), check) for check in screened),
        ]

    def _short(self) -> Iterator[Finding]:
        if (covered := self.cover) and self.fleet > covered:
            cover, fleet = exact(covered), exact(self.fleet)
            reason = say("The licence covers {0} accelerators, and this fleet has {1}.", cover, fleet)
            yield "short", Check.conditional(reason, _APPLY_FOR_REST, "legal", name=QUANTITY)

    def _decided(self) -> Iterator[Finding]:
        decision, found, flag = self.flags.decision, self.determination, self.finding
        if decision.missing:
            fix = say("Give the missing facts.")
            yield "incomplete", Check.unknown(flag, fix, "procurement")
        if found and found.ruling.decision == "blocked":
            # A block outlives a reopening, or an edit would lift it.
            reason = say("Legal blocked it on {0}: {1}", found.on, found.ruling.reasons)
            yield "blocked", Check.failed(reason, say("Only legal can lift a block."), "legal")
        elif found is None or found.reopened:
            states: dict[str, State] = {"embargo": "fail", "undetermined": "unknown"}
            said = say("Legal has not decided.")
            if found:
                said = say("Legal's determination is reopened. {0}", found.reopened)
            remote = say(" The remote-access questions are open.") if self.kind != "purchase" else ""
            if not decision.missing or decision.outcome == "embargo":
                said = say("{0}{1} {2}", flag, remote, said)
            state, fix = states.get(decision.outcome, "conditional"), say("Ask legal for a determination.")
            yield "reopened" if found else "undecided", Check.of(state, said, fix, "legal")
        elif found.ruling.decision == "conditions":
            reason = say("{0} Legal set conditions on {1}: {2}", flag, found.on, found.ruling.conditions)
            fix = say("Meet the conditions, and ask legal to clear it.")
            yield "conditions", Check.conditional(reason, fix, "legal")
        else:
            reason = say("{0} Legal cleared it on {1} ({2}).", flag, found.on, found.by)
            yield "cleared", Check.passed(reason)

    def _licensed(self) -> Iterator[Finding]:
        statuses, ships = {licence.status for licence in self.licences}, self.flags.deal.date
        if self.cover == 0:
            reason, fix = say("Other awards have used up the licence."), _APPLY_FOR_REST
        elif self.valid_licences:
            return
        elif "applied" in statuses:
            reason, fix = say("The licence is applied for and not yet granted."), say("Wait for the licence.")
        elif "refused" in statuses:
            reason = say("{0} The licence was refused.", self.finding)
            yield "refused", Check.failed(reason, say("Apply again, or choose another destination."), "legal")
            return
        elif "granted" in statuses:
            reason = say("The licence expires before the ship date, {0}.", ships)
            fix = say("Renew the licence.")
        elif self.kind == "purchase":
            reason, fix = say("No licence is applied for."), say("Have the exporter apply for one.")
        else:
            return
        yield "unlicensed", Check.conditional(reason, fix, "legal")


def standing_in(case: Case, offer: Offer, flags: ExportFlags, fleet: int) -> Standing:
    """As frozen with a case. `flags` carry the determination."""
    screening = case.legal.screening
    return Standing(
        offer.kind,
        flags,
        flags.determination,
        case.legal.licences_for(offer.id, flags.deal.destination),
        screening.lists if screening else (),
        screened_parties(case, offer),
        fleet=fleet,
    )


def fleet_of(case: Case, offer: Offer, units: float | None) -> int:
    """The accelerators in so many of the offer's units."""
    return int(units or 0) * (situations(case, offer, case.workloads[0])[0].system.accelerators or 0)
