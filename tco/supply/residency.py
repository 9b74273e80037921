"""Whether an option runs in a country where the buyer's data may be."""

from collections.abc import Iterator

from tco.checks import Check, Owner
from tco.situation import Situation
from tco.supply.stock import is_region_of, same, sourcing_of
from tco.words import joined, say


def residency(situation: Situation) -> Iterator[Check]:
    stated, place = situation.country, situation.place
    regions = situation.case.facts.supply.regions
    listed = next((region.country for region in regions if is_region_of(region, situation.offer)), stated)
    if listed != stated:
        reason = say("The offer puts {0} in {1}, but the catalog has it in {2}.", place, stated, listed)
        fix = say("Correct the country in the offer or in the catalog.")
        yield Check.unknown(reason, fix, "procurement", name="region")
    sourcing = sourcing_of(situation)
    if not sourcing.residency or all(
        each.workload.id in sourcing.exempt_workloads for each in situation.works
    ):
        return
    allowed = joined(dict.fromkeys(sourcing.residency))
    if stated is None:
        reason = say("Data must stay in {0}, and this offer has no site yet.", allowed)
        yield Check.unknown(reason, say("Add a site with its country."), "facilities", name="residency")
    elif outside := [code for code in (stated, listed) if code not in sourcing.residency]:
        reason = say("Data must stay in {0}, and {1} is in {2}.", allowed, place, outside[0])
        owner: Owner = "vendor" if situation.offer.region else "facilities"
        yield Check.failed(reason, _way_out(situation, allowed), owner, name="residency")
    else:
        yield Check.passed(say("It runs in {0}, where the data may be.", stated), name="residency")


def _way_out(situation: Situation, allowed: str) -> str:
    if situation.offer.region is None:
        return say("Use a site in {0}.", allowed)
    countries = sourcing_of(situation).residency
    names = joined(
        region.name
        for region in situation.case.facts.supply.regions
        if region.country in countries and same(region.provider, situation.offer.vendor)
    )
    if names:
        return say("Ask for a quote in one of this provider's regions there: {0}.", names)
    return say("Ask for a quote in a region in {0}.", allowed)
