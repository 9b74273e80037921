"""The part of this subject that a case needs."""

from collections.abc import Sequence

from catalog.prices.regions import country_of, provider_named
from tco.case import Case
from tco.case.supply import CloudRegion, Observation, SupplyFacts
from tco.records import changed
from tco.supply.stock import is_about, is_region_of, same

_LATIN_AMERICA = {"AR", "BO", "BR", "CL", "CO", "CR", "DO", "EC", "GT", "MX", "PA", "PE", "PY", "UY"}


def needed(case: Case, regions: Sequence[CloudRegion], reports: Sequence[Observation]) -> SupplyFacts:
    vendors = dict.fromkeys(offer.vendor for offer in case.offers)
    # Frozen under the offer's own spelling, since the engine knows no aliases.
    theirs = (
        changed(seen, provider=name)
        for seen in reports
        for name in vendors
        if same(provider_named(name), seen.provider)
    )
    used = (
        seen for seen in theirs if any(is_about(seen, offer, case.facts.systems) for offer in case.offers)
    )
    return SupplyFacts(regions=_regions(case, regions), observations=tuple(used))


def _regions(case: Case, known: Sequence[CloudRegion]) -> tuple[CloudRegion, ...]:
    """Those that the case names or could move to, so that others don't put its result out of date."""
    countries = {case.buyer.country, *_LATIN_AMERICA, *(site.country for site in case.sites)}
    countries |= {offer.region.country for offer in case.offers if offer.region}
    countries |= set(case.sourcing.residency if case.sourcing else ())
    found = [region for region in known if region.country in countries]
    for offer in case.offers:
        if offer.region is None or any(is_region_of(region, offer) for region in found):
            continue
        provider, name = provider_named(offer.vendor), offer.region.name
        country = country_in(known, provider, name)
        if country and country != offer.region.country:
            found.append(CloudRegion(provider=offer.vendor, name=name, country=country, source="Catalog"))
    return tuple(found)


def country_in(known: Sequence[CloudRegion], provider: str, name: str) -> str:
    """Empty when it is not known."""
    listed = (r.country for r in known if same(r.provider, provider) and same(r.name, name))
    return next(listed, None) or country_of(provider, name)
