"""The ten things that a proof of concept must show, and how far an offer has shown each."""

from collections.abc import Sequence
from typing import Literal

from tco.case import Offer, System
from tco.case.proof import Proof, ProofCheck, ProofItem
from tco.checks import State
from tco.datasheets import Accelerator
from tco.identity import other_accelerator
from tco.records import Record
from tco.wording import number

SOAK_HOURS = 7 * 24
SOAK_SLACK_HOURS = 1
"""A week's log ends one sample short of a week."""

ITEMS: dict[ProofItem, tuple[str, str]] = {
    "exact_system": (
        "The exact system that will be delivered",
        "The same accelerators, server, network and power limit as in the quote. Attach the inventory.",
    ),
    "frozen_software": (
        "Frozen software",
        "Drivers, firmware, libraries and containers are fixed before the first run. Attach the versions.",
    ),
    "acceptance_criteria": (
        "Acceptance criteria agreed first",
        "Speed, latency and quality limits are in writing before anyone sees a result.",
    ),
    "production_lengths": (
        "Production lengths",
        "Inputs and outputs are as long as your real ones, the longest included.",
    ),
    "data_loading": ("Data loading included", "The clock runs while real data is read from real storage."),
    "target_scale": ("Target scale", "The trial uses as many accelerators as one real job will."),
    "cold_start": ("Steady state and cold start", "Both are timed, the second with empty caches."),
    "injected_failure": (
        "One injected failure",
        "A node or a link is taken away under load, and the recovery is timed.",
    ),
    "soak": ("A week's soak", "Seven days under load, with power and memory logged."),
    "second_review": ("Review by a second team", "People who did not run the trial check its results."),
}
Status = Literal["shown", "claimed", "waived", "open", "contradicted", "failed"]
STATUSES: dict[Status, tuple[str, State]] = {
    "shown": ("passed, with evidence", "pass"),
    "claimed": ("passed, no evidence", "conditional"),
    "waived": ("waived", "conditional"),
    "open": ("open", "unknown"),
    "contradicted": ("contradicted", "fail"),
    "failed": ("failed", "fail"),
}


class ItemStatus(Record):
    id: ProofItem
    label: str
    status: Status
    reason: str
    """Why the status is not what was entered."""
    check: ProofCheck | None


def offered_system(offer: Offer) -> str:
    """What a check is tied to, so that a copy of the offer for another vendor or system inherits no pass."""
    system = offer.system
    parts = (system.catalog, system.accelerators, system.accelerator) if system else ()
    return " ".join(str(part) for part in (offer.vendor[:200], *parts) if part)[:500].strip()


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
            status, reason = "open", f"This was recorded for another system ({check.system}). Check it again."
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
        return f"The telemetry covers {number(soak.hours, 3)} hours, and a week has 168."
    if (
        item in ("soak", "exact_system")
        and soak
        and (other := other_accelerator(soak.accelerator, system, known))
    ):
        return f"The telemetry is from {other}, which is not the offer's accelerator."
    if item == "target_scale" and tested and job and tested < job:
        return f"The trial used {tested:,} accelerators, and one job needs {job:,}."
    if item == "second_review":
        reviewer = (proof.checks[item].by or "").casefold()
        others = (check for key, check in proof.checks.items() if key != item and check.outcome == "passed")
        if any((check.by or "").casefold() == reviewer for check in others):
            return "The reviewer also passed other checks of this trial. Ask a second team."
    return ""
