"""How long porting takes."""

from tco.numbers import number
from tco.records import Grade
from tco.situation import Situation
from tco.software.effort import Move
from tco.timeline import WAITS, Leg, whole_days
from tco.words import say

_LONGEST_WEEKS = 5_200
"""Past any horizon, and short of the calendar's last year."""


def porting_time(situation: Situation) -> list[Leg]:
    move = Move.of(situation)
    if move and not move.needed:
        return [_leg(0, say("The software already runs on this platform"), "estimated")]
    if situation.offer.porting_weeks is not None:
        return [_leg(situation.offer.porting_weeks, situation.of_offer.source, "quoted")]
    if move is None:
        return []
    weeks, team = float(move.weeks), move.software.engineers
    source = say("{0} engineer-weeks, shared by a team of {1}", number(weeks), number(team))
    return [_leg(weeks / team, source, move.weeks.grade or "assumed")]


def _leg(weeks: float, source: str, grade: Grade) -> Leg:
    return Leg(
        label=WAITS["porting"], days=whole_days(min(weeks, _LONGEST_WEEKS)), source=source, grade=grade
    )
