"""Every offer's one fleet, ranked."""

from collections.abc import Sequence
from functools import partial

from tco.case import Case
from tco.fleet import Sizing
from tco.ranking import by_cost
from tco.remembering import Remembered
from tco.results import Key, Option
from tco.sharing.members import Member
from tco.sharing.option import work_out_fleet
from tco.situation import Situation


class Members:
    """Keeps how each option was sized, so that its fleet need not choose a sweep again."""

    def __init__(self, case: Case) -> None:
        workloads = [workload.id for workload in case.workloads if not workload.apart]
        self.workloads = workloads if len(workloads) > 1 else []
        self.kept: dict[Key, Member] = {}

    def keep(self, situation: Situation, sizing: Sizing) -> None:
        """An API has no units to share."""
        if sizing.fleet and situation.workload.id in self.workloads and situation.offer.kind != "api":
            self.kept[situation.workload.id, situation.offer.id, situation.place] = Member(situation, sizing)


def fleets_for(
    options: Sequence[Option], members: Members, remembered: Remembered | None = None
) -> list[Option]:
    """In the case's order, of the offers that have a figure for each workload.

    A search gives no `remembered`, and gets fleets whose bills are not shared out.
    """
    by_key, found = {each.key: each for each in options}, []
    for offer, site in dict.fromkeys(key[1:] for key in members.kept):
        keys = [(workload, offer, site) for workload in members.workloads]
        if all(key in members.kept for key in keys):
            own = [members.kept[key] for key in keys]
            alone = [by_key[key] for key in keys]
            work = partial(work_out_fleet, own, alone, in_full=remembered is not None)
            name = (site, *(each.unsaid for each in alone))
            found.append(remembered.of(own[0].situation.offer, name, work) if remembered else work())
    return by_cost(found)
