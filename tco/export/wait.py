"""How long a licence takes."""

from tco.legs import Leg
from tco.situation import Situation


def licence_wait(situation: Situation) -> list[Leg]:
    return []
