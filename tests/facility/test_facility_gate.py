import pytest
from pytest import approx

from tco.case import Site, System
from tco.facility.fit import broken
from tco.facility.footprint import Order
from tco.facility.voltage import voltage
from tco.problems import BadInput
from tests.engine.small import CLOUD, SITE, case_data, option, result_of
from tests.facility.hall import HALL, LIQUID, RACK, SERVER, SWITCH, compared, hosted, named


def test_a_hall_that_takes_servers_refuses_a_132_kw_liquid_rack():
    assert hosted().gates["facility"].state == "pass"
    found = hosted(1, RACK)
    assert named(found, "fail") == {"cooling", "rack_power", "rack_peak"}
    assert "132 kW against a limit of 45 kW, over by 87 kW" in found.gates["facility"].reason
    assert (found.rank, found.hosting.most_units) == (None, 0)
    assert found.value("cost_per_result") > 0
    assert hosted(1, RACK, site=LIQUID).gates["facility"].state == "pass"


def test_seven_servers_of_14_3_kw_fail_a_100_kw_contract():
    contract = {"power_kw": 100, "free_kw": 100}
    seven, six = hosted(7, site=contract), hosted(6, site=contract)
    assert "100.1 kW against a limit of 100 kW, over by 0.1 kW" in seven.gates["facility"].reason
    assert "at most 6 of the 7 units" in seven.gates["facility"].reason
    assert (seven.gates["facility"].state, six.gates["facility"].state) == ("fail", "pass")
    assert (seven.value("facility_headroom"), six.value("facility_headroom")) == (approx(-1 / 7), 0)
    assert six.hosting.binding == ("Contracted power", "Free power")
    assert hosted(7, site={"power_kw": 100.1, "free_kw": 100.1}).gates["facility"].state == "pass"


def test_a_fleet_that_fits_on_two_feeds_fails_on_one():
    # A feed gives 150 × 0.8 = 120 kW, and 30 kW is in use: 210 kW is left on two and 90 kW on one.
    feeds = {"feed_kw": 150, "derating": 0.8, "free_kw": 370}
    found = hosted(site=feeds)
    assert named(found, "fail") == {"feed_lost"}
    assert (compared(found, "feeds").available, compared(found, "feed_lost").available) == (210, 90)
    assert "over by 10.1 kW" in found.gates["facility"].reason
    assert hosted(site=feeds | {"redundant": False}).gates["facility"].state == "pass"


@pytest.mark.parametrize(
    ("limit", "value", "name", "needed", "most"),
    [
        ("free_kw", 200, "free", 264, 1),
        ("peak_kw", 380, "peak", 384, 1),
        ("air_kw", 30, "air", 34.32, 1),
        ("liquid_kw", 200, "liquid", 229.68, 1),
        ("coolant_flow_l_min", 250, "coolant_flow", 260, 1),
        ("heat_rejection_kw", 250, "heat_rejection", 264, 1),
        ("water_m3_day", 6, "water", 6.336, 1),
        ("racks", 1, "racks", 2, 1),
        ("rack_peak_kw", 150, "rack_peak", 192, 0),
        ("coolant_supply_c", 46, "coolant_supply", 46, 0),
        ("floor_kg_m2", 1500, "floor", 1360 / 0.72, 0),
        ("door_width_mm", 590, "door_width", 600, 0),
        ("door_height_mm", 2100, "door_height", 2300, 0),
        ("clearance_mm", 900, "clearance", 1000, 0),
        ("altitude_m", 3100, "altitude", 3100, 0),
    ],
)
def test_each_limit_fails_two_liquid_racks_by_itself(limit, value, name, needed, most):
    found = hosted(2, RACK, site=LIQUID | {limit: value})
    assert named(found, "fail") == {name}
    assert (compared(found, name).needed, found.hosting.most_units) == (approx(needed), most)


@pytest.mark.parametrize(("altitude_m", "limit_c"), [(800, 35), (1919, 31.6), (2548, 29.5)])
def test_the_inlet_limit_falls_with_altitude(altitude_m, limit_c):
    inlet = compared(hosted(site={"altitude_m": altitude_m, "air_inlet_c": 30}), "air_inlet")
    assert inlet.available == approx(limit_c, abs=0.01)
    assert inlet.state == ("fail" if altitude_m == 2548 else "pass")


@pytest.mark.parametrize("field", HALL | LIQUID)
def test_a_blank_site_limit_is_unknown_and_named(field):
    site = LIQUID | {field: None}
    gate = hosted(2, RACK, {"gear": [SWITCH]}, site=site).gates["facility"]
    assert (gate.state, gate.reason) == ("unknown", f"The site does not state: {Site.about(field).label}.")


@pytest.mark.parametrize("system", [SERVER, RACK])
def test_a_blank_system_figure_is_unknown_and_named(system):
    stated = hosted(2, system, site=LIQUID).hosting.footprint.system.dump()
    stated |= {"catalog": None, "inputs": None, "own_racks": int(system is RACK)}
    needless = {"catalog", "inputs", "own_racks", "name", "accelerator", "accelerators", "busy_kw"}
    needless |= {"rack_units"} if system is RACK else {"liquid_heat_share", "air_inlet_min_c"}
    for field in stated.keys() - needless:
        gate = hosted(2, stated | {field: None}, site=LIQUID).gates["facility"]
        assert (gate.state, gate.reason) == (
            "unknown",
            f"The system does not state: {System.about(field).label}.",
        )


def test_a_broken_limit_fails_whatever_else_is_unknown():
    assert option().gates["facility"].state == "unknown"
    assert option().hosting.most_units is None
    assert option(site={"power_kw": 19}).gates["facility"].state == "fail"
    # A peak is never under the rating, and derating never adds power.
    assert named(option(site={"peak_kw": 19, "rack_kw": 9}), "fail") == {"peak", "rack_power"}


def test_without_a_fleet_only_one_unit_is_judged():
    unsized = {"evidence": {}, "units": None}
    assert hosted(offer=unsized).gates["facility"].state == "unknown"
    assert hosted(offer=unsized).hosting.most_units == 27  # 400 ÷ 14.3
    assert hosted(system=RACK, offer=unsized).gates["facility"].state == "fail"


def test_cloud_passes_and_a_purchase_without_a_site_is_unknown():
    assert option(offer=CLOUD).gates["facility"].state == "pass"
    assert result_of(case_data() | {"sites": []}).options[0].gates["facility"].state == "unknown"


def test_the_sites_word_settles_an_unknown_but_not_a_broken_limit():
    waived = {"no_limit_on": ["water"]}
    assert hosted(site=waived | {"water_m3_day": None}).gates["facility"].state == "pass"
    assert hosted(site=waived | {"water_m3_day": 1}).gates["facility"].state == "fail"


def test_network_gear_counts_and_must_be_accounted_for():
    contract = {"power_kw": 89, "free_kw": 89}
    found = hosted(6, installation={"gear": [SWITCH | {"per_units": 4}]}, site=contract)
    assert (compared(found, "power").needed, found.hosting.most_units) == (approx(85.8 + 4), 5)
    assert "no network gear" in hosted(installation={"weeks": 0}).gates["facility"].reason


def test_a_purchase_is_judged_at_every_site_and_told_of_the_other():
    data = case_data(site=HALL, offer={"system": RACK, "units": 1, "installation": {"no_gear": True}})
    data["sites"].append(SITE | HALL | LIQUID | {"id": "wet"})
    dry, wet = result_of(data).options
    assert (dry.rank, wet.rank) == (None, 1)
    assert "breaks no stated limit at wet" in dry.gates["facility"].fix


def test_fleets_that_fit_alone_may_not_fit_together():
    server, rack = (hosted(1, system).hosting.footprint for system in (SERVER, RACK))
    site = Site.load(SITE | HALL | LIQUID)
    assert broken(site, [Order(server, 9), Order(rack, 2)]) == []
    assert "407 kW against a limit of 400 kW" in broken(site, [Order(server, 10), Order(rack, 2)])[0].reason


def test_what_one_unit_takes():
    assert hosted(1, RACK).hosting.per_unit.dump() == approx(
        {"kw": 132, "air_kw": 17.16, "liquid_kw": 114.84, "racks": 1}
    )
    assert hosted().hosting.per_unit.racks == approx(1 / 3)
    assert hosted(1, {"catalog": "helios"}).hosting.per_unit.racks == 2


@pytest.mark.parametrize(
    ("takes", "volts", "phases", "state"),
    [
        ("200-240 VAC", 208, 3, "pass"),
        ("200-240 VAC", 415, 3, "pass"),
        ("200 V to 240 V", 220, 1, "pass"),
        ("100-127/200-240V", 127, 1, "pass"),
        ("200-240 VAC", 480, 3, "fail"),
        ("200-240 VAC or DC busbar", 127, 1, "fail"),
        ("415/480 VAC 3-phase", 480, 3, "pass"),
        ("415/480 VAC 3-phase", 400, 3, "conditional"),
        ("415/480 VAC 3-phase", 220, 3, "fail"),
        ("380 V trifásico", 380, 1, "fail"),
        ("240 VDC", 240, 1, "unknown"),
        ("ask us", 240, 1, "unknown"),
    ],
)
def test_voltage_and_phase(takes, volts, phases, state):
    site = Site.load(SITE | {"voltage_v": volts, "phases": phases})
    assert voltage(site, System.load({"catalog": "any", "input_voltage": takes})).state == state


@pytest.mark.parametrize(
    ("changes", "place", "advice"),
    [
        ({"system": SERVER | {"max_kw": 14300}}, "system.max_kw", "watts, write 14.3"),
        ({"system": SERVER | {"weight_kg": 314}}, "system.weight_kg", "pounds, write 142"),
        ({"system": RACK | {"weight_kg": 2998}}, "system.weight_kg", "pounds, write 1360"),
        ({"system": SERVER | {"transient_peak_kw": 10}}, "system.max_kw", "short power peak"),
        ({"site": {"rack_kw": 45000}}, "sites.0.rack_kw", "watts, write 45"),
        ({"site": {"air_inlet_c": 77}}, "sites.0.air_inlet_c", "Fahrenheit, write 25"),
        ({"site": {"door_width_mm": 1.2}}, "sites.0.door_width_mm", "millimetres"),
        ({"site": {"free_kw": 401}}, "sites.0.free_kw", "more than the contract"),
        ({"site": {"retrofits": [{"name": "Work", "weeks": 1, "racks": 20}]}}, "0.price", "Required"),
        ({"installation": {"gear": [SWITCH | {"kw": 750}]}}, "gear.0.kw", "watts, write 0.75"),
        ({"installation": {"power_cap_w": 0.7}}, "power_cap_w", "write 700"),
    ],
)
def test_wrong_units_are_refused(changes, place, advice):
    with pytest.raises(BadInput) as refused:
        hosted(**changes)
    (problem,) = refused.value.problems
    assert problem.place.endswith(place)
    assert advice in problem.message


def test_unusual_figures_count_once_they_are_checked():
    vast = {"power_kw": 300_000, "free_kw": 400, "feed_kw": 400_000}
    assert "300,000 kW looks like watts" in hosted(site=vast).gates["facility"].reason
    assert hosted(site=vast | {"figures_checked": True}).gates["facility"].state == "pass"
    heavy = hosted(system=SERVER | {"weight_kg": 314, "figures_checked": True})
    assert compared(heavy, "floor").needed == approx((314 + 150) / 0.72)
