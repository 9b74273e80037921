"""The `export` gate. Only a current determination by legal lets it pass."""

from collections.abc import Iterator

from tco.case.export import Determination
from tco.export.decision import Decision
from tco.export.flags import ExportFlags, flags_of
from tco.export.wait import licence_wait, licences_of
from tco.gates.subject import Subject
from tco.results import Check, Gate, State
from tco.screening.gate import screening_checks
from tco.situation import Situation
from tco.wording import listed

_FINDINGS = {
    "no_advanced_computing_licence": "The advanced-computing rules require no licence. Other controls may.",
    "on_the_books_not_enforced": "The rules' text requires a licence, but it is not being enforced.",
    "excluded_if_reported": "No licence is required provided that the shipper files monthly reports.",
}


def export(subject: Subject) -> Gate:
    situation = subject.situation
    flags = flags_of(situation)
    flags = flags.model_copy(update={"determination": _determination(situation, flags)})
    subject.notes.details.append(flags)
    subject.notes.warnings += flags.item.disagreements
    checks = [*_checks(subject, flags), *screening_checks(subject)]
    return Gate.of(checks, outcome=flags.decision.outcome)


def _determination(situation: Situation, flags: ExportFlags) -> Determination | None:
    """Marked as reopened if the case has moved on since, as an edited case file may have."""
    case, key = situation.case, (situation.offer.id, situation.place)
    found = next((each for each in case.legal.determinations if (each.offer, each.place) == key), None)
    if found is None or found.reopened:
        return found
    until = found.ruling.valid_until
    if found.basis != flags.basis:
        return found.model_copy(update={"reopened": "The offer, the buyer or the rules have changed."})
    if until and until < case.rfp.as_of:
        return found.model_copy(update={"reopened": f"The determination expired on {until}."})
    return found


def finding(decision: Decision, *, rented: bool = False) -> str:
    """The flag in a few sentences. A licence requirement is named even while other facts are missing."""
    said = []
    if decision.outcome == "embargo":
        return f"The destination is under an embargo or country programme: {decision.basis}."
    if decision.requiring:
        rules = "; ".join(decision.requiring)
        said.append(
            f"A US export licence is required for the provider's hardware in this region: {rules}."
            if rented
            else f"A US export licence is required: {rules}."
        )
    if decision.review_policy:
        said.append(f"Review policy: {decision.policy_label.lower()}.")
    if decision.missing:
        said.append(f"Undetermined. Missing: {listed(decision.missing)}.")
    elif decision.outcome == "undetermined":
        said.append(f"Undetermined: the rules refer this to counsel ({decision.basis}).")
    return " ".join(said) or _FINDINGS[decision.outcome]


def _checks(subject: Subject, flags: ExportFlags) -> Iterator[Check]:
    situation, decision = subject.situation, flags.decision
    rented = situation.offer.kind != "purchase"
    found, flag = flags.determination, finding(decision, rented=rented)
    if decision.missing:
        yield Check(state="unknown", reason=flag, fix="Give the missing facts.", owner="procurement")
    if found and found.ruling.decision == "blocked":
        # A block outlives a reopening, or an edit would lift it.
        yield _open(
            "fail", f"Legal blocked it on {found.on}: {found.ruling.reasons}", "Only legal can lift a block."
        )
    elif found is None or found.reopened:
        states: dict[str, State] = {"embargo": "fail", "undetermined": "unknown"}
        status = f"Legal's determination is reopened. {found.reopened}" if found else "Legal has not decided."
        remote = " The remote-access questions are open." if rented else ""
        if not decision.missing or decision.outcome == "embargo":
            status = f"{flag}{remote} {status}"
        yield _open(states.get(decision.outcome, "conditional"), status, "Ask legal for a determination.")
    elif found.ruling.decision == "conditions":
        reason = f"{flag} Legal set conditions on {found.on}: {found.ruling.conditions}"
        yield _open("conditional", reason, "Meet the conditions, and ask legal to clear it.")
    else:
        yield Check(state="pass", reason=f"{flag} Legal cleared it on {found.on} ({found.by}).")
    excused = found is not None and not found.reopened and found.ruling.authorisation
    if decision.needs_authorisation and not excused:
        yield from _licence_checks(subject, flags, flag)


def _licence_checks(subject: Subject, flags: ExportFlags, flag: str) -> Iterator[Check]:
    situation, ships = subject.situation, flags.deal.date
    licences = licences_of(situation)
    statuses = {licence.status for licence in licences}
    valid = [licence for licence in licences if licence.valid_on(ships)]
    if valid and situation.offer.kind != "api":
        covered = sum(licence.quantity or 0 for licence in valid)
        needed = (subject.units or 0) * (situation.system.accelerators or 0)
        if subject.units is None:
            yield _open("unknown", "The fleet has no size to check the licence against.", "Size the fleet.")
        elif needed > covered:
            reason = f"The licence covers {covered:,} accelerators, and this fleet has {needed:,}."
            yield _open("conditional", reason, "Apply for a licence for the rest.")
    elif valid:
        return
    elif "applied" in statuses:
        yield _open("conditional", "The licence is applied for and not yet granted.", "Wait for the licence.")
    elif "granted" in statuses:
        yield _open(
            "conditional", f"The licence expires before the ship date, {ships}.", "Renew the licence."
        )
    elif "refused" in statuses:
        yield _open("fail", f"{flag} The licence was refused.", "Apply again, or choose another destination.")
    elif situation.offer.kind == "purchase":
        yield _open("conditional", "No licence is applied for.", "Have the exporter apply for one.")
    if not valid and situation.offer.kind == "purchase" and not licence_wait(situation):
        subject.notes.not_assessed.append("licence wait")


def _open(state: State, reason: str, fix: str) -> Check:
    return Check(state=state, reason=reason, fix=fix, owner="legal")
