"""How long a licence takes."""

import datetime

from tco.case.export import Licence
from tco.export.flags import ship_day
from tco.legs import Leg
from tco.situation import Situation


def licences_of(situation: Situation) -> list[Licence]:
    held = situation.case.legal.licences.get(situation.offer.id, ())
    return [licence for licence in held if licence.country == situation.country]


def licence_wait(situation: Situation) -> list[Leg]:
    """The wait runs alongside the vendor's lead time, so only what passes the ship date delays anything."""
    expected = [
        licence.applied_on + datetime.timedelta(licence.expected_wait_days)
        for licence in licences_of(situation)
        if licence.status == "applied" and licence.applied_on and licence.expected_wait_days is not None
    ]
    if not expected:
        return []
    ships = ship_day(situation.case, situation.offer)
    source = f"Legal expects the licence on {max(expected)}. The ship date is {ships}."
    return [Leg(label="Export licence", days=max(0, (max(expected) - ships).days), source=source)]
