"""How long customs take."""

from tco.legs import Leg
from tco.situation import Situation


def customs_time(situation: Situation) -> list[Leg]:
    return []
