"""How long making a site fit takes."""

from tco.legs import Leg
from tco.situation import Situation


def site_work(situation: Situation) -> list[Leg]:
    return []
