"""The ten things that a proof of concept must show, and how far an offer has shown each."""

from collections.abc import Sequence
from typing import Literal

from tco.case import Offer, System
from tco.case.proof import Proof, ProofCheck, ProofItem
from tco.checks import State
from tco.datasheets import Accelerator
from tco.identity import other_accelerator
from tco.numbers import exact, number
from tco.records import Record
from tco.words import Said, joined, say

SOAK_HOURS = 7 * 24
SOAK_SLACK_HOURS = 1
"""A week's log ends one sample short of a week."""

ITEMS: dict[ProofItem, tuple[str, str]] = {
    "exact_system": (
        say("The exact system that will be delivered"),
        say("The same accelerators, server, network and power limit as in the quote. Attach the inventory."),
    ),
    "frozen_software": (
        say("Frozen software"),
        say(
            "Drivers, firmware, libraries and containers are fixed before the first run. Attach the versions."
        ),
    ),
    "acceptance_criteria": (
        say("Acceptance criteria agreed first"),
        say("Speed, latency and quality limits are in writing before anyone sees a result."),
    ),
    "production_lengths": (
        say("Production lengths"),
        say("Inputs and outputs are as long as your real ones, the longest included."),
    ),
    "data_loading": (
        say("Data loading included"),
        say("The clock runs while real data is read from real storage."),
    ),
    "target_scale": (say("Target scale"), say("The trial uses as many accelerators as one real job will.")),
    "cold_start": (say("Steady state and cold start"), say("Both are timed, the second with empty caches.")),
    "injected_failure": (
        say("One injected failure"),
        say("A node or a link is taken away under load, and the recovery is timed."),
    ),
    "soak": (say("A week's soak"), say("Seven days under load, with power and memory logged.")),
    "second_review": (
        say("Review by a second team"),
        say("People who did not run the trial check its results."),
    ),
}
Status = Literal["shown", "claimed", "waived", "open", "contradicted", "failed"]
STATUSES: dict[Status, tuple[str, State]] = {
    "shown": (say("passed, with evidence"), "pass"),
    "claimed": (say("passed, no evidence"), "conditional"),
    "waived": (say("waived"), "conditional"),
    "open": (say("open"), "unknown"),
    "contradicted": (say("contradicted"), "fail"),
    "failed": (say("failed"), "fail"),
}


class ItemStatus(Record):
    id: ProofItem
    label: Said
    status: Status
    reason: Said
    """Why the status is not what was entered."""
    check: ProofCheck | None


def offered_system(offer: Offer) -> str:
    """What a check is tied to, so that a copy of the offer for another vendor or system inherits no pass."""
    system = offer.system
    parts = (system.catalog, system.accelerators, system.accelerator) if system else ()
    return joined((str(part) for part in (offer.vendor[:200], *parts) if part), " ")[:500].strip()


def checklist(
    offer: Offer, system: System, known: Sequence[Accelerator], job_accelerators: int | None = None
) -> list[ItemStatus]:
    """`system` has the catalog's figures filled in. Only a sized fleet has `job_accelerators`."""
    proof = offer.proof or Proof()
    found = []
    for item, (label, _) in ITEMS.items():
        check, reason = proof.checks.get(item), ""
        status: Status
        if check is None or check.outcome == "planned":
            status = "open"
        elif check.outcome == "failed":
            status = "failed"
        elif check.system not in (None, offered_system(offer)):
            status = "open"
            reason = say("This was recorded for another system ({0}). Check it again.", check.system)
        elif check.outcome == "waived":
            status = "waived"
        elif reason := _contradiction(item, system, proof, known, job_accelerators):
            status = "contradicted"
        else:
            logged = item == "soak" and proof.soak is not None and bool(proof.soak.series)
            status = "shown" if check.files or logged else "claimed"
        found.append(ItemStatus(id=item, label=label, status=status, reason=reason, check=check))
    return found


def _contradiction(
    item: ProofItem, system: System, proof: Proof, known: Sequence[Accelerator], job: int | None
) -> str:
    soak, tested = proof.soak, proof.accelerators_tested
    if item == "soak" and soak and soak.hours is not None and soak.hours < SOAK_HOURS - SOAK_SLACK_HOURS:
        return say("The telemetry covers {0} hours, and a week has 168.", number(soak.hours, 3))
    other = soak and other_accelerator(soak.accelerator, system, known)
    if other and item in ("soak", "exact_system"):
        return say("The telemetry is from {0}, which is not the offer's accelerator.", other)
    if item == "target_scale" and tested and job and tested < job:
        return say("The trial used {0} accelerators, and one job needs {1}.", exact(tested), exact(job))
    if item == "second_review":
        reviewer = (proof.checks[item].by or "").casefold()
        others = (check for key, check in proof.checks.items() if key != item and check.outcome == "passed")
        if any((check.by or "").casefold() == reviewer for check in others):
            return say("The reviewer also passed other checks of this trial. Ask a second team.")
    return ""
