"""How long a licence takes."""

from tco.export.flags import flags_of, ship_day
from tco.situation import Situation
from tco.timeline import Leg
from tco.words import say

_WAIT_UNKNOWN = ("licence_required", "embargo", "undetermined")


def licence_wait(situation: Situation) -> list[Leg]:
    """The wait runs alongside the vendor's lead time, so only what passes the ship date delays anything."""
    case, offer = situation.case, situation.offer
    licences = case.legal.licences_for(offer.id, situation.country)
    ships = ship_day(case, offer)
    days = 0
    if any(licence.valid_on(ships) for licence in licences):
        source = say("The licence is granted.")
    elif expected := max((licence.expected_on for licence in licences if licence.expected_on), default=None):
        days = max(0, (expected - ships).days)
        source = say("Legal expects the licence on {0}. The ship date is {1}.", expected, ships)
    elif offer.kind != "purchase":
        source = say("Nothing is shipped to the buyer.")
    elif licences or flags_of(situation).decision.outcome in _WAIT_UNKNOWN:
        return []
    else:
        source = say("No licence requirement is flagged.")
    return [Leg(label=say("Export licence"), days=days, source=source)]
