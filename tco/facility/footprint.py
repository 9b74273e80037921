"""What an offer's units ask of a site, whichever site it is and however many are bought."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tco.case import System
from tco.case.installation import Gear, Installation
from tco.expression import Expr, given, least, most, step
from tco.records import Record
from tco.situation import Situation, remembered
from tco.words import say

SOURCE = say("Method: facility")


class Footprint(Record):
    system: System
    kw: float | None
    """One unit's rated power, under its cap if that counts."""
    gear: tuple[Gear, ...] = ()

    @property
    def liquid_share(self) -> float | None:
        return 0 if self.system.cooling == "air" else self.system.liquid_heat_share

    @property
    def liquid_kw(self) -> float | None:
        return None if self.kw is None or self.liquid_share is None else self.kw * self.liquid_share

    @property
    def air_kw(self) -> float | None:
        return None if self.kw is None or self.liquid_kw is None else self.kw - self.liquid_kw

    @property
    def peak_kw(self) -> float | None:
        """At least the rating. A cap acts too slowly to lower a stated peak."""
        return self.system.transient_peak_kw or self.kw


class Order(NamedTuple):
    footprint: Footprint
    units: int

    def gear(self) -> Iterator[tuple[Gear, int]]:
        for device in self.footprint.gear if self.units else ():
            sets = math.ceil(self.units / device.per_units) if device.per_units else 1
            yield device, device.quantity * sets

    @property
    def gear_kw(self) -> float:
        return sum(device.kw * count for device, count in self.gear())


def installation_of(situation: Situation) -> Installation:
    return situation.offer.installation or Installation()


def cap_is_evidenced(situation: Situation) -> bool:
    """Speed measured at a lower limit understates the offer, so it may stand in."""
    cap_w = installation_of(situation).power_cap_w
    measured_w = (each.evidence.power_limit_w for each in situation.works)
    return cap_w is not None and all(each is not None and each <= cap_w for each in measured_w)


def capped_kw(situation: Situation) -> Expr | None:
    """One unit's rating under its cap. None without a cap that counts, or a way to tell what it saves."""
    rated = situation.of_system.maybe("max_kw")
    if rated is None or not cap_is_evidenced(situation):
        return None
    terms = situation.of_offer.within(installation_of(situation), "installation")
    accelerators, cap_w = situation.accelerators_per_unit, terms("power_cap_w", held=True)
    capped = terms.maybe("capped_kw")
    if capped is None:
        chip = situation.accelerator
        if chip is None or chip.tdp_w is None:
            return None
        key, label = f"catalog.{chip.id}.tdp_w", say("Accelerator's rated power")
        tdp_w = given(key, label, chip.tdp_w, "W", chip.citation, "vendor_claim")
        capped = rated - accelerators * (tdp_w - cap_w) / 1000
    chips_alone = accelerators * cap_w / 1000
    return step(say("Rated power under the cap"), least(rated, most(capped, chips_alone)), "kW", SOURCE)


def rated_kw(situation: Situation) -> Expr | None:
    capped = capped_kw(situation)
    return situation.of_system.maybe("max_kw") if capped is None else capped


@remembered
def footprint_of(situation: Situation) -> Footprint:
    rated, gear = rated_kw(situation), installation_of(situation).gear
    return Footprint(system=situation.system, kw=None if rated is None else float(rated), gear=gear)
