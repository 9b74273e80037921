"""The limits that one unit meets or breaks, however many are bought."""

from collections.abc import Iterator

from tco.case import Site, System
from tco.checks import State
from tco.facility.footprint import Footprint
from tco.facility.measure import Measure, blanks
from tco.facility.voltage import voltage
from tco.numbers import exact, number, rounded
from tco.words import say

DERATING_STARTS_M = 900
USUAL_CEILING_M = 3_050


def suitability(site: Site, footprint: Footprint) -> Iterator[Measure]:
    system = footprint.system

    def fits(name: str, need: str, fix: str) -> Measure:
        limit = f"{name}_mm"
        unstated = blanks(site, limit), blanks(system, need)
        return Measure(name, getattr(system, need), getattr(site, limit), fix, *unstated)

    yield _cooling(site, system)
    yield from _in_one_rack(site, footprint)
    yield voltage(site, system)
    yield from _climate(site, system)
    if system.cabinets:
        fix = say("Find another way in, or ask for the cabinet to be built on site.")
        yield fits("door_width", "width_mm", fix)
        yield fits("door_height", "height_mm", fix)
    yield fits("clearance", "clearance_mm", say("Widen the aisle."))


def _cooling(site: Site, system: System) -> Measure:
    verdict: State = "unknown"
    note = fix = ""
    if site.cooling is not None and system.cooling is not None:
        verdict = "pass" if system.cooling in site.cooling else "fail"
    if verdict == "fail" and system.cooling == "liquid":
        note = say("The system needs liquid cooling, which the site lacks.")
        fix = say("Add a liquid loop, or ask for an air-cooled system.")
    elif verdict == "fail":
        note = say("The system needs air cooling, which the site lacks.")
        fix = say("Add air cooling, or ask for a liquid-cooled system.")
    unstated = blanks(site, "cooling"), blanks(system, "cooling")
    return Measure("cooling", None, None, fix, *unstated, note, verdict)


def _in_one_rack(site: Site, footprint: Footprint) -> Iterator[Measure]:
    """The largest single device, against an empty rack."""
    system, gear = footprint.system, footprint.gear
    places = system.cabinets or 1

    def largest(unit: float | None, others: list[float]) -> float | None:
        return max(others if unit is None else [unit / places, *others], default=None)

    gear_kw = [device.kw for device in gear]
    fix = say("Bring more power to each rack.")
    unstated = blanks(site, "rack_kw", "derating"), blanks(system, "max_kw")
    yield Measure("rack_power", largest(footprint.kw, gear_kw), site.usable_rack_kw, fix, *unstated)

    fix = say("Size each rack's supply for the peak.")
    unstated = blanks(site, "rack_peak_kw"), blanks(system, "transient_peak_kw")
    yield Measure("rack_peak", largest(footprint.peak_kw, gear_kw), site.rack_peak_kw, fix, *unstated)

    if gear or not system.cabinets:
        own_u, unknown = (None, ()) if system.cabinets else (system.rack_units, blanks(system, "rack_units"))
        height_u, fix = largest(own_u, [device.rack_units for device in gear]), say("Use taller racks.")
        yield Measure("rack_height", height_u, site.rack_units, fix, blanks(site, "rack_units"), unknown)

    unit_kg = system.weight_kg and system.weight_kg + (0 if system.cabinets else site.cabinet_kg)
    kg = largest(unit_kg, [device.weight_kg + site.cabinet_kg for device in gear])
    area, fix = number(site.rack_area_m2, 6), say("Strengthen the floor, or spread the load.")
    if system.cabinets:
        note = say("The cabinet stands on {0} m² for each rack place.", area)
    else:
        note = say("A rack stands on {0} m² and weighs {1} kg empty.", area, number(site.cabinet_kg, 6))
    unstated = blanks(site, "floor_kg_m2"), blanks(system, "weight_kg")
    yield Measure("floor", kg and kg / site.rack_area_m2, site.floor_kg_m2, fix, *unstated, note)


def inlet_derating_c(system: System, altitude_m: float) -> float:
    """Thin air cools less. The slopes are those of ASHRAE classes A2, A3 and A4."""
    rated_c = system.air_inlet_max_c or 0
    m_per_c = system.derating_m_per_c or (300 if rated_c <= 35 else 175 if rated_c <= 40 else 125)
    return max(0, altitude_m - DERATING_STARTS_M) / m_per_c


def _climate(site: Site, system: System) -> Iterator[Measure]:
    warmest_c, note = system.air_inlet_max_c, ""
    if warmest_c is not None and site.altitude_m and (lost_c := inlet_derating_c(system, site.altitude_m)):
        height, rated = number(site.altitude_m), number(warmest_c, 6)
        note = say("At {0} m, the limit of {1} °C falls by {2} °C.", height, rated, rounded(lost_c, 1))
        warmest_c -= lost_c
    unstated = blanks(site, "air_inlet_c", "altitude_m"), blanks(system, "air_inlet_max_c")
    yield Measure("air_inlet", site.air_inlet_c, warmest_c, say("Supply cooler air."), *unstated, note)

    coldest_c = system.air_inlet_min_c
    if coldest_c is not None and site.air_inlet_c is not None and site.air_inlet_c < coldest_c:
        air, least = number(site.air_inlet_c, 6), number(coldest_c, 6)
        note = say("The site's air is at {0} °C, and the system needs at least {1} °C.", air, least)
        yield Measure("cold_air", None, None, say("Supply warmer air."), note=note, verdict="fail")

    too_high = system.altitude_max_m is None and (site.altitude_m or 0) > USUAL_CEILING_M
    note = say("Most servers are rated only up to {0} m.", exact(USUAL_CEILING_M)) if too_high else ""
    fix = say("Ask the vendor to warrant the system at this altitude.")
    unstated = blanks(site, "altitude_m"), blanks(system, "altitude_max_m")
    yield Measure("altitude", site.altitude_m, system.altitude_max_m, fix, *unstated, note)

    if system.cooling == "liquid":
        fix = say("Supply cooler coolant.")
        unstated = blanks(site, "coolant_supply_c"), blanks(system, "coolant_inlet_max_c")
        yield Measure("coolant_supply", site.coolant_supply_c, system.coolant_inlet_max_c, fix, *unstated)
