import pytest
from pytest import approx

from tests.engine.small import CLOUD, monthly, option
from tests.engine.test_batch import batch
from tests.facility.hall import LIQUID, RACK, SWITCH, compared, hosted

CONTRACT = {"power_kw": 100, "free_kw": 100}
MORE_POWER = {"name": "Second transformer", "price": 80_000, "weeks": 10, "power_kw": 200}
LOOP = {"name": "Liquid loop", "price": 500_000, "weeks": 2} | LIQUID


def test_a_retrofit_is_paid_for_and_delays_only_the_fleet_that_needs_it():
    site = CONTRACT | {"retrofits": [LOOP, MORE_POWER | {"price": 90_000, "weeks": 1}, MORE_POWER]}
    six, seven = (hosted(units, site=site, workload={"bridge_price": 1}) for units in (6, 7))
    assert (six.gates["facility"].state, monthly(six, "facility")[0]) == ("pass", 0)
    assert "Ready on 2027-03-01" in six.gates["delivery"].reason
    assert (seven.gates["facility"].state, monthly(seven, "facility")[0]) == ("conditional", 80_000)
    assert "Ready on 2027-03-12" in seven.gates["delivery"].reason  # 70 days from the order of 1 January
    # Ordered on 1 March, it ends on 10 May, so April and May are bought elsewhere.
    seven = hosted(7, site=site, workload={"bridge_price": 1}, rfp={"as_of": "2027-03-01"})
    assert "Ready on 2027-05-10" in seven.gates["delivery"].reason
    assert monthly(seven, "bridge")[:4] == approx([0, 26_280, 26_280, 0])
    assert seven.hosting.most_units == 13


def test_retrofits_combine_in_the_sites_currency_with_the_installation():
    site = CONTRACT | {"retrofits": [LOOP, MORE_POWER], "currency": "MXN"}
    found = hosted(1, RACK, {"no_gear": True, "weeks": 1}, site=site, rfp={"fx": {"MXN": 0.05}})
    assert (found.gates["facility"].state, monthly(found, "facility")[0]) == ("conditional", approx(29_000))
    assert "Ready on 2027-04-02" in found.gates["delivery"].reason  # 13 weeks from 1 January


def test_a_retrofit_that_is_not_enough_is_not_bought():
    found = hosted(14, site=CONTRACT | {"retrofits": [MORE_POWER]})
    assert (found.gates["facility"].state, monthly(found, "facility")[0]) == ("fail", 0)
    assert "not enough" in found.gates["facility"].fix


def test_the_cap_that_would_fit_is_suggested():
    # 10.1 kW over 56 accelerators of 1,000 W is 180.4 W each.
    assert "at 810 W" in hosted(site={"power_kw": 90, "free_kw": 90}).gates["facility"].fix
    assert "power cap" not in hosted(site={"power_kw": 60, "free_kw": 60}).gates["facility"].fix


@pytest.mark.parametrize(
    ("measured_w", "state", "kw"), [(None, "fail", 100.1), (1000, "fail", 100.1), (800, "conditional", 88.9)]
)
def test_a_cap_counts_only_with_evidence_measured_at_it(measured_w, state, kw):
    found = hosted(
        installation={"no_gear": True, "power_cap_w": 800},
        site=CONTRACT | {"colo_price": 1},
        evidence={"power_limit_w": measured_w},
    )
    assert (found.gates["facility"].state, compared(found, "power").needed) == (state, approx(kw))
    assert monthly(found, "facility")[1] == approx(kw)


def test_a_capped_unit_draws_no_more_than_its_cap():
    cap = {"installation": {"power_cap_w": 400, "capped_kw": 6}}
    found = option(offer=cap, evidence={"power_limit_w": 400}, site={"energy_price": 1})
    assert monthly(found, "energy")[1] == approx(2 * (2 + 4 * 10 / 16) * 1.5 * 730)


def test_a_demand_charge_is_on_the_highest_draw():
    # Two busy units of 8 kW, an idle spare of 2 kW and a switch of 2 kW, at a PUE of 1.5: 30 kW.
    offer = {"spare_units": 1, "installation": {"gear": [SWITCH]}}
    found = option(site={"demand_price": 20, "colo_price": 1}, offer=offer)
    assert monthly(found, "energy")[:2] == approx([0, 600])
    assert monthly(found, "facility")[1] == approx(32)


def test_energy_carbon_and_tokens_per_kwh():
    # 2 units × (2 + 6 × 10/16) kW × 1.5 × 730 h = 12,592.5 kWh a month.
    found = option(site={"carbon_g_kwh": 400})
    assert found.value("facility_kwh") == approx(151_110)
    assert found.value("facility_co2_t") == approx(60.444)
    assert found.value("facility_tokens_per_kwh") == approx(26_280e6 / 12_592.5)
    late = option(offer={"delivery": "2027-06-01"}, workload={"bridge_price": 1})
    assert late.value("facility_kwh") == approx(125_925)
    assert late.value("facility_tokens_per_kwh") == approx(26_280e6 / 12_592.5)
    assert (late.value("facility_co2_t"), option(offer=CLOUD).value("facility_kwh")) == (None, None)


def test_energy_per_training_run():
    # A run keeps the one unit busy for 1,000 of its 1,460 hours.
    assert option(training=True).value("facility_kwh_per_run") == approx((8 * 1000 + 2 * 460) * 1.5)


def test_training_evidence_can_back_a_cap():
    found = hosted(installation={"power_cap_w": 800}, evidence={"power_limit_w": 800}, training=True)
    assert compared(found, "power").needed == approx(88.9)


def test_batch_jobs_are_not_counted_as_tokens():
    # Five units hold 40 accelerators, and ten jobs keep 30 of them busy.
    found = batch()
    assert found.value("facility_kwh_per_job") == approx(5 * (2 + 6 * 30 / 40) * 1.5)
    assert found.value("facility_tokens_per_kwh") is None
