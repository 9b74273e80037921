from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tco.case import Site, System
from tco.case.installation import Gear
from tco.facility.fit import broken, most_units
from tco.facility.footprint import Footprint, Order
from tco.facility.packing import pack
from tests.engine.small import SITE
from tests.facility.hall import SWITCH, hosted


def layout(found):
    return [(racks.count, [item.count for item in racks.contents]) for racks in found.hosting.racks]


@pytest.mark.parametrize(
    ("site", "racks"),
    [
        ({}, [(2, [3]), (1, [1])]),
        ({"rack_kw": 42.9}, [(2, [3]), (1, [1])]),
        ({"derating": 0.8}, [(3, [2]), (1, [1])]),
        ({"rack_peak_kw": 50}, [(3, [2]), (1, [1])]),
        ({"rack_kw": 100, "rack_peak_kw": 200}, [(1, [4]), (1, [3])]),
        # 700 kg/m² × 0.72 m² − 150 kg leaves 354 kg: two servers.
        ({"floor_kg_m2": 700}, [(3, [2]), (1, [1])]),
    ],
)
def test_seven_servers_by_power_peak_height_and_weight(site, racks):
    assert layout(hosted(site=site)) == racks


def test_gear_fills_gaps_before_it_takes_a_rack():
    # Three servers leave 2.1 kW in a rack, which is one switch.
    assert layout(hosted(6, installation={"gear": [SWITCH | {"quantity": 3}]})) == [(2, [3, 1]), (1, [1])]


@settings(max_examples=60, deadline=None)
@given(st.integers(1, 40), st.integers(1, 20), st.integers(1, 12), st.integers(1, 9), st.integers(1, 12))
def test_all_is_placed_within_limits_and_the_most_units_agree(units, kw, height_u, per_units, racks):
    site = Site.load(SITE | {"rack_kw": 30, "rack_units": 24, "racks": racks})
    system = System.load({"accelerator": "a", "accelerators": 8, "max_kw": kw, "rack_units": height_u})
    footprint = Footprint(system=system, kw=kw, gear=(Gear.load(SWITCH | {"per_units": per_units}),))
    placed = Counter()
    for group in pack(site, [Order(footprint, units)]):
        assert group.load.kw <= 30 and group.load.height_u <= 24
        placed.update({device.is_unit: count * group.racks for device, count in group.contents})
    assert placed == {True: units, False: -(-units // per_units)}
    most, _ = most_units(site, Order(footprint, units))
    assert (most >= units) == (not broken(site, [Order(footprint, units)]))
    assert broken(site, [Order(footprint, most + 1)])
