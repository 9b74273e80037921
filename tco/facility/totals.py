"""The limits that a fleet uses up: power, cooling, water and racks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tco.case import Site
from tco.facility.footprint import Footprint, Order
from tco.facility.measure import Measure, blanks
from tco.facility.packing import pack
from tco.numbers import number
from tco.words import say


def totals(site: Site, orders: Sequence[Order]) -> Iterator[Measure]:
    yield from _power(site, orders)
    yield from _heat(site, orders)
    yield _racks(site, orders)


def _sum(orders: Sequence[Order], of: Callable[[Footprint], float | None], gear: bool = True) -> float | None:
    """Of what is known, and None when nothing is."""
    known = [each * order.units for order in orders if (each := of(order.footprint)) is not None]
    known += [order.gear_kw for order in orders if gear and order.footprint.gear]
    return sum(known) if known else None


def _unstated(orders: Sequence[Order], *fields: str) -> tuple[str, ...]:
    return tuple(name for order in orders for name in blanks(order.footprint.system, *fields))


def _against(site: Site, field: str, needed: float | None, fix: str, unstated: tuple[str, ...]) -> Measure:
    name = field.removesuffix("_kw").removesuffix("_l_min").removesuffix("_m3_day")
    return Measure(name, needed, getattr(site, field), fix, blanks(site, field), unstated)


def _power(site: Site, orders: Sequence[Order]) -> Iterator[Measure]:
    kw, unrated = _sum(orders, lambda unit: unit.kw), _unstated(orders, "max_kw")
    yield _against(site, "power_kw", kw, say("Contract more power."), unrated)
    yield _against(site, "free_kw", kw, say("Contract more power, or move other load out."), unrated)
    in_use_kw = 0 if site.power_kw is None or site.free_kw is None else site.power_kw - site.free_kw
    unstated = blanks(site, "feeds", "feed_kw", "derating", "power_kw", "free_kw")
    note = say("The {0} kW already in use is taken off.", number(in_use_kw)) if in_use_kw else ""

    def on_feeds(name: str, lost: int, fix: str) -> Measure:
        left_kw = None
        if site.feeds is not None and site.feed_kw is not None:
            left_kw = max(0, (site.feeds - lost) * site.feed_kw * (site.derating or 1) - in_use_kw)
        return Measure(name, kw, left_kw, fix, unstated, unrated, note)

    yield on_feeds("feeds", 0, say("Add a feed, or enlarge the feeds."))
    if site.redundant:
        fix = say("Add a feed, enlarge the feeds, or state that the site need not hold with one lost.")
        yield on_feeds("feed_lost", 1, fix)
    peak_kw, unpeaked = _sum(orders, lambda unit: unit.peak_kw), _unstated(orders, "transient_peak_kw")
    yield _against(site, "peak_kw", peak_kw, say("Add power smoothing or a larger UPS."), unpeaked)


def _heat(site: Site, orders: Sequence[Order]) -> Iterator[Measure]:
    kw, unrated = _sum(orders, lambda unit: unit.kw), _unstated(orders, "max_kw")
    liquid = [order for order in orders if order.footprint.system.cooling == "liquid"]
    unsplit = unrated + _unstated(orders, "cooling") + _unstated(liquid, "liquid_heat_share")
    air = _against(site, "air_kw", _sum(orders, lambda unit: unit.air_kw), say("Add air cooling."), unsplit)
    note = say("A liquid-cooled unit still puts part of its heat into the air.")
    yield replace(air, note=note) if liquid else air
    if liquid:
        liquid_kw = _sum(liquid, lambda unit: unit.liquid_kw, gear=False)
        yield _against(site, "liquid_kw", liquid_kw, say("Add liquid cooling."), unsplit)
        flow = _sum(liquid, lambda unit: unit.system.coolant_flow_l_min, gear=False)
        fix = say("Add pumps, or ask the vendor for the flow needed at this site's coolant temperature.")
        yield _against(site, "coolant_flow_l_min", flow, fix, _unstated(liquid, "coolant_flow_l_min"))
    yield _against(site, "heat_rejection_kw", kw, say("Add chillers or dry coolers."), unrated)
    if site.water_l_kwh != 0:
        m3_day = None if kw is None or site.water_l_kwh is None else kw * 24 * site.water_l_kwh / 1000
        water = _against(site, "water_m3_day", m3_day, say("Secure more water, or cool without it."), unrated)
        yield replace(water, site_blanks=blanks(site, "water_m3_day", "water_l_kwh"))


def _racks(site: Site, orders: Sequence[Order]) -> Measure:
    places = sum(group.places for group in pack(site, orders))
    servers = [order for order in orders if not order.footprint.system.cabinets]
    packed_by = ["rack_kw", "derating", "rack_units", "floor_kg_m2"]
    sized_by = ["max_kw", "rack_units", "weight_kg"]
    if "short_peaks" not in site.no_limit_on:
        packed_by.append("rack_peak_kw")
        sized_by.append("transient_peak_kw")
    shares_racks = servers or any(order.footprint.gear for order in orders)
    unstated = blanks(site, "racks", *(packed_by if shares_racks else ()))
    fix = say("Add racks, or raise what each can take.")
    return Measure("racks", places, site.racks, fix, unstated, _unstated(servers, *sized_by))
