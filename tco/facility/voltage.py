"""Whether a site's supply suits a system's input, as a datasheet writes it."""

import math
import re

from tco.case import Site, System
from tco.checks import State
from tco.facility.measure import Measure, blanks
from tco.numbers import number
from tco.words import say

NEAR = 0.05
"""400 V and 415 V are both sold as one supply, so a near miss is the vendor's to confirm."""

_VOLTS = r"\d{3}(?:\s*(?:V(?:AC)?)?\s*(?:-|–|~|to)\s*\d{3})?"
_RATING = re.compile(rf"(?<!\d){_VOLTS}(?:\s*/\s*{_VOLTS})*\s*V(?!\s*\(?DC)", re.IGNORECASE)
_THREE_PHASE = re.compile(r"(?:\b3|three|tri)[\s-]*(?:ph|f[aá]s|[øφ])", re.IGNORECASE)
_ONE_PHASE = re.compile(r"(?:\b1|single|mono)[\s-]*(?:ph|f[aá]s|[øφ])", re.IGNORECASE)


def accepted_volts(text: str) -> list[tuple[int, int]]:
    """`200-240 VAC` is one range, and `415/480 V` two single values. Direct current is left out."""
    parts = [part for rating in _RATING.findall(text) for part in rating.split("/")]
    ends = [[int(volts) for volts in re.findall(r"\d{3}", part)] for part in parts]
    return [(min(pair), max(pair)) for pair in ends]


def voltage(site: Site, system: System) -> Measure:
    wanted = system.input_voltage or ""
    ranges = accepted_volts(wanted)
    unstated = blanks(site, "voltage_v", "phases")

    def found(verdict: State, note: str = "", fix: str = "") -> Measure:
        unread = () if ranges else ("input_voltage",)
        return Measure("voltage", None, None, fix, unstated, unread, note, verdict)

    three_phase = bool(_THREE_PHASE.search(wanted))
    if three_phase and _ONE_PHASE.search(wanted):
        ranges = []
        note = say("The input voltage names two kinds of supply. Give the one that is offered.")
        return found("unknown", note)
    if three_phase and site.phases == 1:
        note = say("The system takes {0}, and the site has one phase.", wanted)
        return found("fail", note, say("Bring in three phases."))
    if wanted and not ranges:
        return found("unknown", say("No AC voltage could be read from {0}.", wanted))
    if not ranges or site.voltage_v is None:
        return found("unknown")
    offered = [site.voltage_v]
    if not three_phase and site.phases != 1:
        offered.append(round(site.voltage_v / math.sqrt(3)))  # between one phase and neutral
    miss = min(max(low - volts, volts - high, 0) / volts for volts in offered for low, high in ranges)
    note = say("The system takes {0}, and the site supplies {1} V.", wanted, number(site.voltage_v, 6))
    if miss > NEAR:
        return found("fail", note, say("Add a transformer, or ask for other power supplies."))
    if site.phases is None:
        return found("unknown", note)
    if miss:
        return found("conditional", note, say("Ask the vendor to confirm that this voltage will do."))
    return found("pass", note)
