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
    yield _cooling(site, system)
    yield from _in_one_rack(site, footprint)
    yield voltage(site, system)
    yield from _climate(site, system)
    if system.cabinets:
        fix = say("Find another way in, or ask for the cabinet to be built on site.")
        yield _pair(
            site, "door_width_mm", system, "width_mm", "door_width", say("Width through the door"), fix
        )
        yield _pair(
            site, "door_height_mm", system, "height_mm", "door_height", say("Height through the door"), fix
        )
    yield _pair(
        site,
        "clearance_mm",
        system,
        "clearance_mm",
        "clearance",
        say("Service clearance"),
        say("Widen the aisle."),
    )


def _pair(site: Site, limit: str, system: System, need: str, name: str, label: str, fix: str) -> Measure:
    needed, available = getattr(system, need), getattr(site, limit)
    return Measure(name, label, "mm", needed, available, fix, blanks(site, limit), blanks(system, need))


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
    return Measure(say("cooling"), say("Kind of cooling"), "", None, None, fix, *unstated, note, verdict)


def _in_one_rack(site: Site, footprint: Footprint) -> Iterator[Measure]:
    """The largest single device, against an empty rack."""
    system, gear = footprint.system, footprint.gear
    places = system.cabinets or 1

    def largest(unit: float | None, others: list[float]) -> float | None:
        return max(others if unit is None else [unit / places, *others], default=None)

    gear_kw = [device.kw for device in gear]
    yield Measure(
        "rack_power",
        say("Power of one unit in a rack"),
        "kW",
        largest(footprint.kw, gear_kw),
        site.usable_rack_kw,
        say("Bring more power to each rack."),
        blanks(site, "rack_kw", "derating"),
        blanks(system, "max_kw"),
    )
    yield Measure(
        "rack_peak",
        say("Short peak of one unit in a rack"),
        "kW",
        largest(footprint.peak_kw, gear_kw),
        site.rack_peak_kw,
        say("Size each rack's supply for the peak."),
        blanks(site, "rack_peak_kw"),
        blanks(system, "transient_peak_kw"),
    )
    if gear or not system.cabinets:
        height_u = largest(
            None if system.cabinets else system.rack_units, [device.rack_units for device in gear]
        )
        yield Measure(
            "rack_height",
            say("Height of one unit in a rack"),
            "U",
            height_u,
            site.rack_units,
            say("Use taller racks."),
            blanks(site, "rack_units"),
            () if system.cabinets else blanks(system, "rack_units"),
        )
    unit_kg = system.weight_kg and system.weight_kg + (0 if system.cabinets else site.cabinet_kg)
    kg = largest(unit_kg, [device.weight_kg + site.cabinet_kg for device in gear])
    yield Measure(
        say("floor"),
        say("Floor load of one unit in its rack"),
        "kg/m²",
        kg and kg / site.rack_area_m2,
        site.floor_kg_m2,
        say("Strengthen the floor, or spread the load."),
        blanks(site, "floor_kg_m2"),
        blanks(system, "weight_kg"),
        say("The cabinet stands on {0} m² for each rack place.", number(site.rack_area_m2, 6))
        if system.cabinets
        else say(
            "A rack stands on {0} m² and weighs {1} kg empty.",
            number(site.rack_area_m2, 6),
            number(site.cabinet_kg, 6),
        ),
    )


def inlet_derating_c(system: System, altitude_m: float) -> float:
    """Thin air cools less. The slopes are those of ASHRAE classes A2, A3 and A4."""
    rated_c = system.air_inlet_max_c or 0
    m_per_c = system.derating_m_per_c or (300 if rated_c <= 35 else 175 if rated_c <= 40 else 125)
    return max(0, altitude_m - DERATING_STARTS_M) / m_per_c


def _climate(site: Site, system: System) -> Iterator[Measure]:
    warmest_c, note = system.air_inlet_max_c, ""
    if warmest_c is not None and site.altitude_m and (lost_c := inlet_derating_c(system, site.altitude_m)):
        note = say(
            "At {0} m, the limit of {1} °C falls by {2} °C.",
            number(site.altitude_m),
            number(warmest_c, 6),
            rounded(lost_c, 1),
        )
        warmest_c -= lost_c
    yield Measure(
        "air_inlet",
        say("Air temperature"),
        "°C",
        site.air_inlet_c,
        warmest_c,
        say("Supply cooler air."),
        blanks(site, "air_inlet_c", "altitude_m"),
        blanks(system, "air_inlet_max_c"),
        note,
    )
    coldest_c = system.air_inlet_min_c
    if coldest_c is not None and site.air_inlet_c is not None and site.air_inlet_c < coldest_c:
        note = say(
            "The site's air is at {0} °C, and the system needs at least {1} °C.",
            number(site.air_inlet_c, 6),
            number(coldest_c, 6),
        )
        yield Measure(
            "cold_air",
            say("Coldest air"),
            "°C",
            None,
            None,
            say("Supply warmer air."),
            note=note,
            verdict="fail",
        )
    too_high = system.altitude_max_m is None and (site.altitude_m or 0) > USUAL_CEILING_M
    yield Measure(
        say("altitude"),
        say("Altitude"),
        "m",
        site.altitude_m,
        system.altitude_max_m,
        say("Ask the vendor to warrant the system at this altitude."),
        blanks(site, "altitude_m"),
        blanks(system, "altitude_max_m"),
        say("Most servers are rated only up to {0} m.", exact(USUAL_CEILING_M)) if too_high else "",
    )
    if system.cooling == "liquid":
        yield Measure(
            "coolant_supply",
            say("Coolant temperature"),
            "°C",
            site.coolant_supply_c,
            system.coolant_inlet_max_c,
            say("Supply cooler coolant."),
            blanks(site, "coolant_supply_c"),
            blanks(system, "coolant_inlet_max_c"),
        )
