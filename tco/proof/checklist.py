"""An option's proof of concept: the checklist, and what the soak test adds."""

from tco.identity import other_accelerator
from tco.numbers import number, percent
from tco.proof.items import ItemStatus, checklist
from tco.records import Record
from tco.sized import SizedOption
from tco.soak import drawn
from tco.words import Said, say

NEARLY_FULL = 0.97
"""Serving engines reserve up to 95% on purpose."""
_MAY_RUN_OUT = say(
    "Memory peaked at {0} GiB in the soak test, {1} of an accelerator's. Longer requests or larger batches "
    "may run out."
)


class ProofReport(Record):
    items: tuple[ItemStatus, ...]
    busy_kw: float | None
    """One unit's draw, where the soak test supplied it."""
    power_note: Said
    peak_memory_gib: float | None
    memory_share: float | None


def assess_proof(sized: SizedOption) -> None:
    situation, warnings = sized.situation, sized.notes.warnings
    offer, system, known = situation.offer, situation.system, situation.case.facts.accelerators
    if offer.proof is None:
        return
    items = checklist(offer, system, known, sized.job_accelerators)
    for item in items:
        if item.status == "failed":
            warnings.append(say("The proof of concept failed a check: {0}.", item.label))
        elif item.status == "contradicted":
            warnings.append(item.reason)
    draw = drawn(system, offer, known)
    if draw and draw.doubtful:
        warnings.append(draw.reason)
    soak, peak_gib, share = offer.proof.soak, None, None
    if soak and soak.peak_memory_gib is not None and not other_accelerator(soak.accelerator, system, known):
        chip = situation.accelerator
        peak_gib, whole_gib = soak.peak_memory_gib, soak.memory_gib or (chip and chip.device_reported_gib)
        share = peak_gib / whole_gib if whole_gib else None
        if share and share >= NEARLY_FULL:
            warnings.append(_MAY_RUN_OUT.format(number(peak_gib), percent(share, 2)))
    sized.notes.parts["proof"] = ProofReport(
        items=tuple(items),
        busy_kw=draw.busy_kw if draw else None,
        power_note=draw.reason if draw else "",
        peak_memory_gib=peak_gib,
        memory_share=share,
    )
