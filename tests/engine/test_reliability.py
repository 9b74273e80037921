import math

import numpy as np
import pytest
from pytest import approx

from tco.binomial import spares_beside
from tco.expression import constant
from tco.problems import BadInput
from tco.repairs import availability, units_short
from tests.engine.small import DEMAND_MILLIONS, option

# In repair for 876 hours for each 8,760 at work: one part in eleven.
SHAKY = {"reliability": {"failures_per_unit_year": 2, "replacement_hours": 438}}
DOWN = 1 / 11


def at_least_working(units, needed, down):
    return sum(math.comb(units, k) * down**k * (1 - down) ** (units - k) for k in range(units - needed + 1))


@pytest.mark.parametrize("needed", [1, 7, 200])
@pytest.mark.parametrize(("down", "target"), [(0.001, 0.9999), (0.05, 0.99), (0.5, 0.9)])
def test_spares_are_the_fewest_that_reach_the_target(needed, down, target):
    units = needed + int(spares_beside(needed, down, target))
    assert at_least_working(units, needed, down) >= target > at_least_working(units - 1, needed, down)


def test_a_fleet_too_large_for_plain_arithmetic_matches_the_normal_curve():
    assert availability(1_000_000, 990_000, 0.01) == approx(0.5, abs=0.005)


def test_repairs_of_a_fixed_length_give_the_same_counts():
    rng, units, up_hours, repair_hours = np.random.default_rng(3), 20, 900, 100
    looks = np.arange(10_000, 4_000_000, 50)
    down = np.zeros(looks.size)
    for _ in range(units):
        back = np.cumsum(rng.exponential(up_hours, 5000) + repair_hours)
        down += back[np.searchsorted(back, looks)] - looks < repair_hours
    assert availability(units, 17, 0.1) == approx(np.mean(down <= 3), rel=0.01)
    assert float(units_short(*map(constant, (units, 3, 0.1)))) == approx(
        np.maximum(down - 3, 0).mean(), rel=0.05
    )


def test_spares_are_bought_where_the_offer_fixes_none():
    found = option(offer=SHAKY, workload={"uptime": {"target": 0.99}})
    assert (found.value("units"), found.value("working_units")) == (4, 2)  # Three give 97.7%.
    assert found.value("availability") == approx(at_least_working(4, 2, DOWN))
    assert found.categories["hardware"].value == approx(400_000)
    assert "spares" not in found.not_assessed


def test_an_offers_own_spares_stand_and_a_missed_target_is_said():
    found = option(offer=SHAKY | {"spare_units": 1}, workload={"uptime": {"target": 0.99}})
    assert found.value("units") == 3
    assert any("under the target of 99%" in warning for warning in found.warnings)


def test_a_fixed_quantity_must_hold_its_spares_too():
    uptime = {"uptime": {"target": 0.99}}
    assert option(offer=SHAKY | {"units": 3}, workload=uptime).gates["capacity"].state == "fail"
    assert option(offer=SHAKY | {"units": 4}, workload=uptime).gates["capacity"].state == "pass"


def test_serving_loses_the_missing_units_part_of_its_results():
    found = option(offer=SHAKY, workload={"bridge_price": 2})
    assert found.categories["downtime"].value == approx(12 * DEMAND_MILLIONS * DOWN * 2)
    roomy = option(offer=SHAKY | {"units": 12}, workload={"bridge_price": 2})
    assert roomy.categories["downtime"].value < 0.01


def test_a_training_job_waits_for_any_missing_unit():
    workload = {"deadline_days": 10, "bridge_price": 1, "uptime": {"lost_result_price": 1000}}
    found = option(training=True, offer=SHAKY, workload=workload)
    assert found.categories["downtime"].value == approx(6 * 1000 * (1 - (1 - DOWN) ** 5))


@pytest.mark.parametrize(
    ("offer", "workload", "absent"),
    [
        ({}, {"bridge_price": 1, "uptime": {"target": 0.9}}, {"spares", "downtime"}),
        ({"reliability": {"replacement_hours": 4}, "spare_units": 0}, {"bridge_price": 1}, {"downtime"}),
        (SHAKY, {"uptime": {"target": 0.9}}, {"downtime"}),
        (SHAKY, {"bridge_price": 1}, {"spares"}),
    ],
)
def test_an_absent_input_is_listed(offer, workload, absent):
    found = option(offer=offer, workload=workload)
    assert {"spares", "downtime"} & set(found.not_assessed) == absent
    assert ("downtime" in found.categories) == ("downtime" not in absent)


def test_an_offer_that_is_silent_on_failures_does_not_gain_unremarked():
    found = option(workload={"uptime": {"target": 0.99}})
    assert any("gives no failure rate" in warning for warning in found.warnings)


def test_impossible_figures_are_refused():
    with pytest.raises(BadInput, match="No number of spares"):
        option(workload={"uptime": {"target": 1}})
    with pytest.raises(BadInput, match="longer in repair"):
        option(offer={"reliability": {"failures_per_unit_year": 30_000, "replacement_hours": 4}})


def test_the_workloads_stand_ins_fill_only_what_an_offer_leaves_out():
    workload = {"uptime": {"target": 0.99, "unless_stated": SHAKY["reliability"]}}
    silent = option(workload=workload)
    assert (silent.value("units"), silent.figures["share_in_repair"].grade) == (4, "assumed")
    quick = option(offer={"reliability": {"replacement_hours": 4}}, workload=workload)
    assert (quick.value("units"), quick.value("share_in_repair")) == (2, approx(8 / 8768))
