"""Whether fleets fit a site, the most units that do, and the retrofits that would help."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from tco.case import Site
from tco.case.sites import Retrofit, Waivable
from tco.facility.footprint import Footprint, Order
from tco.facility.measure import Measure
from tco.facility.suitability import suitability
from tco.facility.totals import totals
from tco.words import say

MOST_UNITS = 2**30
"""A site that holds this many is taken to state no limit."""

_WAIVED_BY: dict[str, Waivable] = {
    "peak": "short_peaks",
    "rack_peak": "short_peaks",
    "heat_rejection": "heat_rejection",
    "water": "water",
    "door_width": "door",
    "door_height": "door",
    "clearance": "service_clearance",
}
_LOWER_IS_BETTER = ("air_inlet_c", "coolant_supply_c")


def measures(site: Site, orders: Sequence[Order]) -> list[Measure]:
    each = [measure for order in orders for measure in suitability(site, order.footprint)]
    return [_waived(site, measure) for measure in (*totals(site, orders), *each)]


def unit_measures(site: Site, footprint: Footprint) -> list[Measure]:
    """What can be told before the fleet has a size."""
    return [_waived(site, measure) for measure in suitability(site, footprint)]


def _waived(site: Site, measure: Measure) -> Measure:
    """A limit that is stated and broken fails even so."""
    if _WAIVED_BY.get(measure.name) not in site.no_limit_on or measure.state != "unknown":
        return measure
    return replace(measure, verdict="pass", note=say("The site states that this does not limit it."))


def broken(site: Site, orders: Sequence[Order]) -> list[Measure]:
    return [measure for measure in measures(site, orders) if measure.state == "fail"]


def most_units(site: Site, order: Order) -> tuple[int | None, list[Measure]]:
    """The most units that break no stated limit, and the limits that one more would break."""

    def over(units: int) -> list[Measure]:
        found = totals(site, [order._replace(units=units)])
        return [measure for measure in found if measure.state == "fail"]

    if refusals := broken(site, [order._replace(units=1)]):
        return 0, refusals
    if not over(MOST_UNITS):
        return None, []
    # The search starts from the order itself, so it can never contradict the gate.
    fits, fails = 1, max(order.units, 2)
    while not over(fails):
        fits, fails = fails, min(fails * 2, MOST_UNITS)
    most = fits + bisect_left(range(fits + 1, fails), True, key=lambda units: bool(over(units)))
    return most, over(most + 1)


def retrofitted(site: Site, retrofits: Sequence[Retrofit]) -> Site:
    """Where two retrofits change one limit, the better figure holds."""
    changes: dict[str, Any] = {}
    for retrofit in retrofits:
        for name in retrofit.stated_limits():
            value = getattr(retrofit, name)
            if name == "cooling":
                changes[name] = tuple(sorted({*(site.cooling or ()), *changes.get(name, ()), *value}))
            else:
                changes[name] = (min if name in _LOWER_IS_BETTER else max)(value, changes.get(name, value))
    if "power_kw" in changes and site.power_kw is not None and site.free_kw is not None:
        changes["free_kw"] = max(0, site.free_kw + changes["power_kw"] - site.power_kw)
    return site.model_copy(update=changes)


def retrofits_needed(site: Site, orders: Sequence[Order]) -> tuple[Retrofit, ...]:
    """The cheapest set, then the quickest, that leaves no limit broken. Empty if none is needed or enough."""
    if not site.retrofits:
        return ()
    sets = (s for count in range(len(site.retrofits) + 1) for s in combinations(site.retrofits, count))
    by_price = sorted(sets, key=lambda s: (sum(work.price for work in s), sum(work.weeks for work in s)))
    return next((s for s in by_price if not broken(retrofitted(site, s), orders)), ())
