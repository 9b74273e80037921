"""Which statement about stock an option rests on."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from tco.case import Offer
from tco.case.supply import CloudRegion, Observation, Sourcing, Stock
from tco.datasheets import SystemSheet, find_accelerator
from tco.records import Grade
from tco.situation import Situation
from tco.timeline import whole_days
from tco.words import say


@dataclass(frozen=True)
class Statement:
    stock: Stock
    source: str
    grade: Grade
    age_days: int
    """Negative when it is dated after the evaluation date."""
    stale: bool
    reserved: bool = False

    @property
    def current(self) -> bool:
        return self.age_days >= 0 and not self.stale


def same(one: str | None, other: str | None) -> bool:
    return (one or "").casefold().split() == (other or "").casefold().split()


def sourcing_of(situation: Situation) -> Sourcing:
    return situation.case.sourcing or Sourcing()


def is_about(seen: Observation, offer: Offer, sheets: Iterable[SystemSheet]) -> bool:
    """One vendor's stock says nothing of another's, and one region's nothing of the next."""
    if offer.system is None or not same(seen.provider, offer.vendor):
        return False
    names = [offer.system.catalog, offer.system.name]
    names += [sheet.name for sheet in sheets if sheet.id == offer.system.catalog]
    region = offer.region.name if offer.region else None
    return same(seen.region, region) and any(same(seen.system, name) for name in names)


def is_region_of(region: CloudRegion, offer: Offer) -> bool:
    own = offer.region
    return own is not None and same(region.provider, offer.vendor) and same(region.name, own.name)


def from_offer(situation: Situation) -> Statement | None:
    supply = situation.offer.supply
    if supply is None:
        return None
    inputs = situation.of_offer.within(supply, "supply")
    source, grade = supply.source or inputs.source, supply.grade or inputs.grade
    return _dated(situation, supply, source, grade, supply.reserved)


def from_catalog(situation: Situation) -> Statement | None:
    """The latest up to the evaluation date, or else the first after it."""
    facts = situation.case.facts
    found = [
        _dated(situation, seen, say("Catalog: {0}", seen.source), "vendor_claim")
        for seen in reversed(facts.supply.observations)
        if is_about(seen, situation.offer, facts.systems)
        and seen.country == situation.country
        and _same_chip(situation, seen)
    ]
    return min(found, key=lambda said: (said.age_days < 0, abs(said.age_days)), default=None)


def statement(situation: Situation) -> Statement | None:
    """The vendor's word to this buyer, until it goes stale and the catalog has something newer."""
    own, public = from_offer(situation), from_catalog(situation)
    if own and public and own.stale and 0 <= public.age_days < own.age_days:
        return public
    return own or public


def _same_chip(situation: Situation, seen: Observation) -> bool:
    chip = find_accelerator(seen.accelerator or "", situation.case.facts.accelerators)
    return chip == situation.accelerator if chip else same(seen.accelerator, situation.system.accelerator)


def _dated(
    situation: Situation, stock: Stock, source: str, grade: Grade, reserved: bool = False
) -> Statement:
    age_days = (situation.case.rfp.as_of - stock.observed).days
    stale = age_days > sourcing_of(situation).stale_after_days
    return Statement(stock, source, grade, age_days, stale, reserved)


def delivery_by_lead_time(situation: Situation) -> datetime.date | None:
    """Of an order placed on the evaluation date. None without a current lead time."""
    said = statement(situation)
    if said is None or not said.current or said.stock.lead_time_weeks is None:
        return None
    return situation.case.rfp.as_of + datetime.timedelta(days=whole_days(said.stock.lead_time_weeks))


def delivery_day(situation: Situation) -> datetime.date | None:
    return situation.offer.delivery or delivery_by_lead_time(situation)
