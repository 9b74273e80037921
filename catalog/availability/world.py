"""A schematic world map that needs no tiles. It shows no borders, and positions are approximate."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from catalog.availability.matrix import LEVELS
from tco.export.countries import country_names
from tco.words import say

_WEST, _NORTH, _PX_PER_DEGREE = -135, 72, 3.6
WIDTH, HEIGHT = round(315 * _PX_PER_DEGREE), round(130 * _PX_PER_DEGREE)
_MARKER_PX = 25

# Longitude,latitude in degrees.
_COASTS = (
    "-135,69 -110,68 -95,68 -85,66 -94,60 -82,54 -79,52 -77,62 -70,60 -64,60 -56,52 -66,49 -60,46 -70,43 "
    "-76,37 -76,35 -81,31 -80,25 -84,30 -90,29 -97,28 -97,22 -95,18 -91,19 -90,21 -87,21 -88,16 -83,15 "
    "-83,10 -79,9 -77,8 -75,11 -71,12 -62,10 -52,5 -50,0 -40,-3 -35,-6 -35,-9 -39,-13 -41,-22 -48,-25 "
    "-49,-29 -54,-35 -58,-34 -57,-38 -62,-39 -65,-42 -67,-46 -69,-51 -66,-55 -74,-53 -75,-47 -73,-38 "
    "-71,-30 -70,-18 -76,-14 -81,-6 -80,0 -77,4 -78,8 -81,7 -86,10 -88,13 -94,16 -97,16 -105,19 -106,23 "
    "-113,31 -115,31 -110,23 -115,28 -117,33 -121,35 -124,40 -124,48 -130,54 -135,58",
    "-54,72 -23,72 -23,70 -40,65 -43,60 -49,61 -53,66",
    "-85,22 -81,23 -74,20 -78,20 -80,22",
    "-6,36 10,37 11,33 19,30 21,33 32,31 37,21 39,16 43,12 45,10 51,12 48,5 39,-5 41,-15 35,-20 35,-24 "
    "28,-33 20,-35 18,-32 12,-18 14,-11 9,-1 9,4 4,6 -8,4 -13,8 -17,14 -16,22 -10,30",
    "-9,37 -9,43 -2,43 -1,46 -5,48 1,50 5,53 9,54 8,57 11,57 11,54 20,54 22,57 24,59 30,60 22,60 21,63 "
    "25,65 22,66 17,62 19,60 16,56 13,55 11,59 6,58 5,62 15,68 26,71 41,67 44,68 68,69 72,72 140,72 "
    "180,69 180,63 164,60 162,55 157,51 156,57 160,61 143,59 136,55 141,53 140,48 135,43 128,39 129,35 "
    "126,34 125,39 118,39 122,37 119,35 122,30 117,23 107,21 106,19 109,15 109,12 105,9 100,13 99,10 "
    "103,5 104,1 101,3 98,8 97,17 94,16 92,22 87,21 80,15 80,10 77,8 73,17 73,21 67,25 57,26 50,30 48,30 "
    "52,24 56,26 60,22 55,17 43,13 39,22 34,28 36,36 27,37 26,40 23,40 23,37 19,42 13,46 12,44 18,40 "
    "16,38 15,40 9,44 3,43 0,39 -2,37",
    "-5,50 1,51 2,53 -2,56 -3,59 -6,58 -5,55 -3,54 -5,52",
    "-10,52 -6,52 -6,55 -10,54",
    "130,32 132,34 140,35 142,40 145,43 142,45 140,42 139,38 131,35",
    "95,5 98,4 106,-3 106,-6 115,-8 106,-7 101,-3",
    "109,1 117,7 119,5 116,-4 110,-3",
    "131,-1 141,-3 150,-10 139,-8 138,-5",
    "120,18 122,18 126,7 122,7",
    "44,-17 49,-12 50,-16 47,-25 44,-24",
    "114,-22 122,-18 126,-14 130,-15 132,-11 137,-12 136,-15 140,-18 142,-11 146,-19 153,-25 153,-31 "
    "150,-37 144,-38 138,-35 131,-31 116,-35",
    "173,-35 178,-38 175,-41 170,-46 167,-46 174,-40",
)
_POSITIONS = (
    "US -98,39 CA -100,55 MX -102,23 BR -50,-12 CL -71,-33 CO -74,4 AR -64,-35 PE -75,-10 EC -78,-1 "
    "UY -56,-33 PY -58,-23 BO -65,-17 VE -66,8 CR -84,10 PA -80,9 GT -90,15 DO -70,19 PR -66,18 CU -79,22 "
    "SV -89,14 HN -87,15 NI -85,13 GB -2,54 IE -8,53 FR 2,47 ES -4,40 PT -8,39 DE 10,51 NL 5,52 BE 4,51 "
    "CH 8,47 AT 14,47 IT 12,43 PL 19,52 CZ 15,50 SE 15,61 NO 8,61 FI 26,63 DK 9,56 IS -19,65 GR 22,39 "
    "RO 25,46 UA 31,49 TR 35,39 RU 60,58 IL 35,31 SA 45,24 AE 54,24 QA 51,25 BH 50,26 EG 30,27 MA -7,32 "
    "NG 8,9 KE 38,0 ZA 25,-29 IN 79,22 PK 69,30 KZ 67,48 CN 104,35 HK 114,22 TW 121,24 KR 128,36 "
    "JP 139,36 TH 101,15 VN 107,16 MY 102,4 SG 104,1 ID 110,-7 PH 122,13 AU 134,-25 NZ 174,-41 "
)


def _point(degrees: str) -> tuple[int, int]:
    east, north = map(int, degrees.split(","))
    return round((east - _WEST) * _PX_PER_DEGREE), round((_NORTH - north) * _PX_PER_DEGREE)


OUTLINES = [" ".join("{},{}".format(*_point(corner)) for corner in coast.split()) for coast in _COASTS]
_AT = {country: _point(degrees) for country, degrees in re.findall(r"(\w\w) (\S+) ", _POSITIONS)}


@dataclass(frozen=True)
class Marker:
    country: str
    level: str
    at: tuple[int, int] | None
    """None for a country that has no position, which is named under the map."""

    @property
    def title(self) -> str:
        return say("{0}: {1}", country_names().get(self.country, self.country), LEVELS[self.level])


def markers(levels: Mapping[str, str]) -> list[Marker]:
    taken: list[tuple[int, int]] = []
    placed = []
    for country, level in sorted(levels.items()):
        at = _free_spot(_AT[country], taken) if country in _AT else None
        taken += [at] if at else []
        placed.append(Marker(country, level, at))
    return placed


def _free_spot(wanted: tuple[int, int], taken: list[tuple[int, int]]) -> tuple[int, int]:
    """Neighbours spiral outwards, so that none hides another."""
    spot, turn = wanted, 0
    while any(math.dist(spot, other) < _MARKER_PX for other in taken):
        turn += 1
        spot = (round(wanted[0] + turn / 4 * math.cos(turn)), round(wanted[1] + turn / 4 * math.sin(turn)))
    return spot
