"""The work that an option needs at its site, and how long it takes."""

import math

from tco.case.sites import Retrofit
from tco.facility.fit import retrofits_needed
from tco.facility.footprint import Order, footprint_of, installation_of
from tco.legs import Leg
from tco.situation import Situation


def retrofits_for(situation: Situation, units: int | None) -> tuple[Retrofit, ...]:
    """A fleet that has no size yet needs at least what one unit does."""
    if situation.site is None or not situation.site.retrofits:
        return ()
    return retrofits_needed(situation.site, [Order(footprint_of(situation), units or 1)])


def site_work(situation: Situation, units: int | None) -> list[Leg]:
    legs = [
        Leg(
            label=f"Site work: {work.name}",
            days=_days(work.weeks),
            source=work.source or f"Site {situation.place}",
        )
        for work in retrofits_for(situation, units)
    ]
    installation = installation_of(situation)
    if installation.weeks:
        source = installation.source or situation.offer.source or situation.of_offer.source
        legs.append(Leg(label="Installation", days=_days(installation.weeks), source=source))
    return legs


def _days(weeks: float) -> int:
    return math.ceil(round(weeks * 7, 9))
