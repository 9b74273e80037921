"""The limits that one unit meets or breaks, however many are bought."""

from collections.abc import Iterator

from tco.case import Site, System
from tco.checks import State
from tco.facility.footprint import Footprint
from tco.facility.measure import Measure, blanks
from tco.facility.voltage import voltage
from tco.wording import number

DERATING_STARTS_M = 900
USUAL_CEILING_M = 3_050


def suitability(site: Site, footprint: Footprint) -> Iterator[Measure]:
    system = footprint.system
    yield _cooling(site, system)
    yield from _in_one_rack(site, footprint)
    yield voltage(site, system)
    yield from _climate(site, system)
    if system.cabinets:
        fix = "Find another way in, or ask for the cabinet to be built on site."
        yield _pair(site, "door_width_mm", system, "width_mm", "door_width", "Width through the door", fix)
        yield _pair(
            site, "door_height_mm", system, "height_mm", "door_height", "Height through the door", fix
        )
    yield _pair(
        site, "clearance_mm", system, "clearance_mm", "clearance", "Service clearance", "Widen the aisle."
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
        note = "The system needs liquid cooling, which the site lacks."
        fix = "Add a liquid loop, or ask for an air-cooled system."
    elif verdict == "fail":
        note = "The system needs air cooling, which the site lacks."
        fix = "Add air cooling, or ask for a liquid-cooled system."
    unstated = blanks(site, "cooling"), blanks(system, "cooling")
    return Measure("cooling", "Kind of cooling", "", None, None, fix, *unstated, note, verdict)


def _in_one_rack(site: Site, footprint: Footprint) -> Iterator[Measure]:
    """The largest single device, against an empty rack."""
    system, gear = footprint.system, footprint.gear
    places = system.cabinets or 1

    def largest(unit: float | None, others: list[float]) -> float | None:
        return max(others if unit is None else [unit / places, *others], default=None)

    gear_kw = [device.kw for device in gear]
    yield Measure(
        "rack_power",
        "Power of one unit in a rack",
        "kW",
        largest(footprint.kw, gear_kw),
        site.usable_rack_kw,
        "Bring more power to each rack.",
        blanks(site, "rack_kw", "derating"),
        blanks(system, "max_kw"),
    )
    yield Measure(
        "rack_peak",
        "Short peak of one unit in a rack",
        "kW",
        largest(footprint.peak_kw, gear_kw),
        site.rack_peak_kw,
        "Size each rack's supply for the peak.",
        blanks(site, "rack_peak_kw"),
        blanks(system, "transient_peak_kw"),
    )
    if gear or not system.cabinets:
        height_u = largest(
            None if system.cabinets else system.rack_units, [device.rack_units for device in gear]
        )
        yield Measure(
            "rack_height",
            "Height of one unit in a rack",
            "U",
            height_u,
            site.rack_units,
            "Use taller racks.",
            blanks(site, "rack_units"),
            () if system.cabinets else blanks(system, "rack_units"),
        )
    unit_kg = system.weight_kg and system.weight_kg + (0 if system.cabinets else site.cabinet_kg)
    kg = largest(unit_kg, [device.weight_kg + site.cabinet_kg for device in gear])
    yield Measure(
        "floor",
        "Floor load of one unit in its rack",
        "kg/m²",
        kg and kg / site.rack_area_m2,
        site.floor_kg_m2,
        "Strengthen the floor, or spread the load.",
        blanks(site, "floor_kg_m2"),
        blanks(system, "weight_kg"),
        f"The cabinet stands on {site.rack_area_m2:g} m² for each rack place."
        if system.cabinets
        else f"A rack stands on {site.rack_area_m2:g} m² and weighs {site.cabinet_kg:g} kg empty.",
    )


def inlet_derating_c(system: System, altitude_m: float) -> float:
    """Thin air cools less. The slopes are those of ASHRAE classes A2, A3 and A4."""
    rated_c = system.air_inlet_max_c or 0
    m_per_c = system.derating_m_per_c or (300 if rated_c <= 35 else 175 if rated_c <= 40 else 125)
    return max(0, altitude_m - DERATING_STARTS_M) / m_per_c


def _climate(site: Site, system: System) -> Iterator[Measure]:
    warmest_c, note = system.air_inlet_max_c, ""
    if warmest_c is not None and site.altitude_m and (lost_c := inlet_derating_c(system, site.altitude_m)):
        note = f"At {number(site.altitude_m)} m, the limit of {warmest_c:g} °C falls by {lost_c:.1f} °C."
        warmest_c -= lost_c
    yield Measure(
        "air_inlet",
        "Air temperature",
        "°C",
        site.air_inlet_c,
        warmest_c,
        "Supply cooler air.",
        blanks(site, "air_inlet_c", "altitude_m"),
        blanks(system, "air_inlet_max_c"),
        note,
    )
    coldest_c = system.air_inlet_min_c
    if coldest_c is not None and site.air_inlet_c is not None and site.air_inlet_c < coldest_c:
        note = (
            f"The site's air is at {site.air_inlet_c:g} °C, and the system needs at least {coldest_c:g} °C."
        )
        yield Measure(
            "cold_air", "Coldest air", "°C", None, None, "Supply warmer air.", note=note, verdict="fail"
        )
    too_high = system.altitude_max_m is None and (site.altitude_m or 0) > USUAL_CEILING_M
    yield Measure(
        "altitude",
        "Altitude",
        "m",
        site.altitude_m,
        system.altitude_max_m,
        "Ask the vendor to warrant the system at this altitude.",
        blanks(site, "altitude_m"),
        blanks(system, "altitude_max_m"),
        f"Most servers are rated only up to {USUAL_CEILING_M:,} m." if too_high else "",
    )
    if system.cooling == "liquid":
        yield Measure(
            "coolant_supply",
            "Coolant temperature",
            "°C",
            site.coolant_supply_c,
            system.coolant_inlet_max_c,
            "Supply cooler coolant.",
            blanks(site, "coolant_supply_c"),
            blanks(system, "coolant_inlet_max_c"),
        )
