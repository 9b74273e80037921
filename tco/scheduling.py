"""When an option is ready, and how many months of service that loses."""

from tco.export.flags import licence_wait
from tco.facility.works import installation_time, site_work
from tco.landed.terms import customs_time
from tco.situation import Situation, remembered
from tco.software.effort import porting_time
from tco.supply.stock import delivery_day
from tco.timeline import BESIDE_DELIVERY, Leg, Schedule, Stage, Wait, months_late, scheduled

_NEVER_WAITS: dict[str, tuple[Wait, ...]] = {
    "purchase": (),
    "cloud": ("customs", "site_work", "installation"),
    "api": ("customs", "site_work", "installation", "porting"),
}


def timeline(situation: Situation, units: int | None = None) -> Schedule:
    """The number of units decides which retrofits the site needs."""
    return _timeline(situation, units if situation.site and situation.site.retrofits else None)


@remembered
def _timeline(situation: Situation, units: int | None) -> Schedule:
    rfp = situation.case.rfp
    legs: dict[Wait, list[Leg]] = {
        "licence": licence_wait(situation),
        "customs": customs_time(situation),
        "site_work": list(site_work(situation, units)),
        "installation": installation_time(situation),
        "porting": max(map(porting_time, situation.works), key=lambda legs: sum(leg.days for leg in legs)),
    }
    never = _NEVER_WAITS[situation.offer.kind]
    delivery = delivery_day(situation)
    # A delivery date that has passed is that of an earlier order.
    starts = dict.fromkeys(BESIDE_DELIVERY, min(rfp.as_of, delivery or rfp.as_of))
    stages = tuple(
        Stage(wait=wait, applies=bool(found) or wait not in never, legs=tuple(found), starts=starts.get(wait))
        for wait, found in legs.items()
    )
    ready, stages = scheduled(stages, delivery) if delivery else (None, stages)
    late = 0 if ready is None else months_late(rfp.start, ready)
    return Schedule(
        delivery=delivery,
        from_lead_time=delivery is not None and situation.offer.delivery is None,
        stages=stages,
        ready=ready,
        slack_days=None if ready is None else (rfp.start - ready).days,
        months_late=late,
        bridged=0 < late < rfp.months
        and all(each.workload.bridge_price is not None for each in situation.works),
    )
