"""Whether an option runs in a country where the buyer's data may be."""

from collections.abc import Iterator

from tco.checks import Check
from tco.situation import Situation
from tco.supply.stock import is_region_of, same, sourcing_of


def residency(situation: Situation) -> Iterator[Check]:
    stated, place = situation.country, situation.place
    regions = situation.case.facts.supply.regions
    listed = next((region.country for region in regions if is_region_of(region, situation.offer)), stated)
    if listed != stated:
        yield Check.unknown(
            f"The offer puts {place} in {stated}, but the catalog has it in {listed}.",
            "Correct the country in the offer or in the catalog.",
            "procurement",
            name="region",
        )
    sourcing = sourcing_of(situation)
    if not sourcing.residency or situation.workload.id in sourcing.exempt_workloads:
        return
    allowed = ", ".join(dict.fromkeys(sourcing.residency))
    if stated is None:
        yield Check.unknown(
            f"Data must stay in {allowed}, and this offer has no site yet.",
            "Add a site with its country.",
            "facilities",
            name="residency",
        )
    elif outside := [code for code in (stated, listed) if code not in sourcing.residency]:
        yield Check.failed(
            f"Data must stay in {allowed}, and {place} is in {outside[0]}.",
            _way_out(situation, allowed),
            "vendor" if situation.offer.region else "facilities",
            name="residency",
        )
    else:
        yield Check.passed(f"It runs in {stated}, where the data may be.", name="residency")


def _way_out(situation: Situation, allowed: str) -> str:
    if situation.offer.region is None:
        return f"Use a site in {allowed}."
    countries = sourcing_of(situation).residency
    names = ", ".join(
        region.name
        for region in situation.case.facts.supply.regions
        if region.country in countries and same(region.provider, situation.offer.vendor)
    )
    if names:
        return f"Ask for a quote in one of this provider's regions there: {names}."
    return f"Ask for a quote in a region in {allowed}."
