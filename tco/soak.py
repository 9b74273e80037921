"""What a soak test says about a system's drawn power."""

from collections.abc import Sequence
from dataclasses import dataclass

from tco.case import Offer, System
from tco.case.sourced import Provenance
from tco.datasheets import Accelerator, find_accelerator
from tco.identity import other_accelerator
from tco.numbers import number
from tco.records import Grade, changed, weakest
from tco.words import say

SHORTEST_HOURS = 1 / 6
LEAST_BUSY_PERCENT = 70
LEAST_SHARE_OF_RATED = 0.35
"""Below this, the machine was idle or the reading covers only a part of it."""
HOST_SHARE_OF_RATED = 0.5
"""Of the rated power that is not the chips'. A DGX H100 with chips at 680 W gets its measured 7.75 kW."""


@dataclass(frozen=True)
class Draw:
    reason: str
    busy_kw: float | None = None
    """None when the soak test is not used."""
    grade: Grade = "estimated"
    doubtful: bool = True
    """Whether the reason deserves a warning."""


def with_soak(system: System, offer: Offer, known: Sequence[Accelerator]) -> System:
    found = drawn(system, offer, known)
    if found is None or found.busy_kw is None or offer.proof is None or offer.proof.soak is None:
        return system
    source = say("{0}: {1}", offer.proof.soak.source or say("Soak test"), found.reason)
    inputs = system.inputs | {"busy_kw": Provenance.ours(source, found.grade)}
    return changed(system, busy_kw=found.busy_kw, inputs=inputs)


def drawn(system: System, offer: Offer, known: Sequence[Accelerator]) -> Draw | None:
    """One unit's busy draw by the soak test, or why the test doesn't give it."""
    soak, stated = offer.proof.soak if offer.proof else None, offer.system
    if soak is None or soak.mean_power_w is None or stated is None:
        return None
    if other := other_accelerator(soak.accelerator, system, known):
        return Draw(say("The soak test ran on {0}, not the offer's accelerator, so it is not used.", other))
    if soak.devices is None:
        return Draw(say("The soak test does not say how many devices it covers, so its power is not used."))
    if (soak.hours or 0) < SHORTEST_HOURS:
        return Draw(say("The soak test is not known to have lasted ten minutes, so its power is not used."))
    if soak.mean_busy_percent is not None and soak.mean_busy_percent < LEAST_BUSY_PERCENT:
        reason = say(
            "The accelerators were only {0}% busy in the soak test, so its power is not taken for "
            "the draw under load.",
            number(soak.mean_busy_percent, 3),
        )
        return Draw(reason)
    if stated.busy_kw and ((stated.inputs.get("busy_kw") or stated).grade or stated.grade) == "measured":
        reason = say("The offer states a measured draw, which is used in place of the soak test's.")
        return Draw(reason, doubtful=False)
    device_kw, grade = soak.mean_power_w / soak.devices / 1000, soak.grade or "vendor_claim"
    if soak.scope == "server":
        reason = say("One whole server drew {0} kW on average.", number(device_kw))
        return _within_rating(system, Draw(reason, device_kw, grade, doubtful=False))
    chip = find_accelerator(system.accelerator or "", known)
    return _within_rating(system, _from_chips(system, chip, device_kw, stated.busy_kw, grade))


def _from_chips(
    system: System, chip: Accelerator | None, chip_kw: float, stated_kw: float | None, grade: Grade
) -> Draw:
    if chip is None or chip.tdp_w is None or system.max_kw is None or system.accelerators is None:
        reason = say(
            "The soak test covers the chips alone, and without rated powers the rest of the "
            "server cannot be added, so its power is not used."
        )
        return Draw(reason)
    if (chip_w := chip_kw * 1000) < LEAST_SHARE_OF_RATED * chip.tdp_w:
        reason = say(
            "At {0} W each, the chips look idle in the soak test, so it is not used.", number(chip_w)
        )
        return Draw(reason)
    chips_kw = chip_kw * system.accelerators
    chips = number(chips_kw)
    if stated_kw is not None and stated_kw > chips_kw:
        reason = say("The chips alone drew {0} kW. The offer's figure for the whole unit is used.", chips)
        return Draw(reason, doubtful=False)
    host_kw = HOST_SHARE_OF_RATED * max(system.max_kw - system.accelerators * chip.tdp_w / 1000, 0)
    reason = say(
        "The chips drew {0} kW in the soak test, and {1} kW is assumed for the rest of the unit: "
        "half of its rating.",
        chips,
        number(host_kw),
    )
    return Draw(reason, chips_kw + host_kw, weakest(grade, "estimated"), doubtful=stated_kw is not None)


def _within_rating(system: System, found: Draw) -> Draw:
    if found.busy_kw is None:
        return found
    if found.busy_kw <= max(system.idle_kw or 0, LEAST_SHARE_OF_RATED * (system.max_kw or 0)):
        reason = say(
            "The soak test gives {0} kW, which is too little for a whole unit under load, so it is not used.",
            number(found.busy_kw),
        )
        return Draw(reason)
    if system.max_kw is not None and found.busy_kw > system.max_kw:
        reason = say(
            "The soak test gives {0} kW a unit, above the rated {1} kW. Energy is billed at the "
            "rating and may be too low. Check the rating and the devices measured.",
            number(found.busy_kw),
            number(system.max_kw),
        )
        return Draw(reason, system.max_kw, weakest(found.grade, "estimated"))
    return found
