"""How long porting takes."""

from tco.legs import Leg
from tco.situation import Situation


def porting_time(situation: Situation) -> list[Leg]:
    return []
