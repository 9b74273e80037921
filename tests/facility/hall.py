"""A hall and two systems that state every figure, so that each test breaks one limit at a time."""

from tests.engine.small import option

HALL = {
    "power_kw": 400,
    "free_kw": 400,
    "rack_kw": 45,
    "cooling": ["air"],
    "racks": 10,
    "rack_units": 42,
    "feeds": 2,
    "feed_kw": 500,
    "derating": 1,
    "peak_kw": 600,
    "rack_peak_kw": 60,
    "voltage_v": 415,
    "phases": 3,
    "air_kw": 400,
    "air_inlet_c": 24,
    "heat_rejection_kw": 400,
    "water_l_kwh": 1,
    "water_m3_day": 20,
    "floor_kg_m2": 2000,
    "door_width_mm": 1200,
    "door_height_mm": 2400,
    "clearance_mm": 1200,
    "altitude_m": 500,
}
LIQUID = {
    "cooling": ["air", "liquid"],
    "rack_kw": 140,
    "rack_peak_kw": 200,
    "liquid_kw": 300,
    "coolant_supply_c": 30,
    "coolant_flow_l_min": 400,
}
_UNLISTED = {"clearance_mm": 1000, "altitude_max_m": 3050}
SERVER = {"catalog": "dgx-b200", "transient_peak_kw": 17} | _UNLISTED
"""14.3 kW, 10 U and 142.4 kg."""
RACK = {"catalog": "gb200-nvl72", "width_mm": 600, "height_mm": 2300, "air_inlet_max_c": 35} | _UNLISTED
"""132 kW, of which liquid takes 87%, with peaks of 192 kW; 1,360 kg and 130 L/min."""
SWITCH = {"name": "Switch", "kw": 2, "rack_units": 2, "weight_kg": 20}


def hosted(units=7, system=SERVER, installation=None, offer=None, site=None, **changes):
    terms = {"units": units, "system": system, "installation": installation or {"no_gear": True}}
    return option(site=HALL | (site or {}), offer=terms | (offer or {}), **changes)


def compared(found, name):
    return next(each for each in found.hosting.comparisons if each.name == name)


def named(found, state):
    return {each.name for each in found.hosting.comparisons if each.state == state}
