"""Prices that move, the ways out of a contract, and the chance of a late run. All worked out on paper."""

import math

import pytest
from pytest import approx

from catalog.facts import builtin
from tco.analysis.scenarios import what_if
from tco.case import Case
from tco.case.analysis import WhatIf
from tco.problems import BadInput
from tests.engine.small import CLOUD, DEMAND_MILLIONS, case_data, line, monthly, option, result_of
from tests.engine.test_silence import API

FALL = {"months": 24, "price_change": -0.5}
HOURS = 2 * 730
EXACT = dict.fromkeys(("measured", "independent", "quoted", "vendor_claim", "estimated", "assumed"), 0)


def rented(every="hour", amount=10, contract=None, **terms):
    return CLOUD | {"lines": [line(amount, every=every, terms=terms or None)], "contract": contract}


@pytest.mark.parametrize(
    ("offer", "month", "expected"),
    [
        (rented("used_hour"), 12, 5 * HOURS),
        (rented("used_hour", term_months=24), 12, 10 * HOURS),
        (rented("used_hour", escalator=0.1), 24, 11 * HOURS),
        (rented("used_hour", committed_hours=730), 12, 10 * 730 + 5 * 730),
        (rented(), 24, 10 * HOURS),
        (rented(term_months=12, renewal_amount=8), 12, 10 * HOURS),
        (rented(term_months=12, renewal_amount=8), 24, 2 * HOURS),
        (rented("once", 1000, term_months=12, renewal_amount=800), 12, 2 * 400),
        ({"contract": {"useful_life_months": 12}}, 12, 100_000),
        (API, 12, DEMAND_MILLIONS * 0.15),
        (API | {"endpoint": API["endpoint"] | {"minimum_spend": 5000}}, 12, 5000),
        (rented(contract={"cancellation_share": 0.6}), 6, 10 * HOURS),
        (rented(contract={"cancellation_share": 0.6}), 24, 8.5 * HOURS),
        (rented(contract={"cancellation_share": 0}, upfront_share=1), 0, 24 * 10 * HOURS),
    ],
)
def test_only_what_is_not_locked_follows_the_market(offer, month, expected):
    assert monthly(option(rfp=FALL, offer=offer), "hardware")[month] == approx(expected)


def test_staff_do_not_follow_the_price_of_compute_and_the_bridge_does():
    staff = line(100, "order", "month", "engineering", terms={"term_months": 1, "renewal_amount": 100})
    offer = {"lines": [line(100_000), staff], "delivery": "2028-06-01"}
    found = option(rfp=FALL, workload={"bridge_price": 2}, offer=offer)
    assert monthly(found, "engineering")[24] == 100
    assert monthly(found, "bridge")[12] == approx(DEMAND_MILLIONS)


@pytest.mark.parametrize(("change", "back"), [(-0.5, 20_000), (1, 200_000)])
def test_resale_follows_the_market_up_to_the_price_paid(change, back):
    found = option(rfp=FALL | {"price_change": change}, offer={"residual": 0.4})
    assert monthly(found, "residual")[24] == approx(-back)


@pytest.mark.parametrize(("change", "paid"), [(-0.5, 200_000), (0.05, 210_000), (0.4, 220_000)])
def test_a_vendor_that_may_reprice_passes_on_a_rise_up_to_its_cap_and_no_fall(change, paid):
    offer = {"contract": {"repricing_cap": 0.1}, "delivery": "2027-03-01"}
    found = option(rfp={"as_of": "2026-03-01", "price_change": change}, offer=offer)
    assert found.value("present_cost") == approx(paid)
    assert "The vendor may raise its price by up to 10% before it ships." in found.warnings


def test_a_term_past_the_horizon_is_left_for_its_fee_and_an_exit_fee_is_paid_at_the_end():
    contract = {"cancellation_share": 0.25, "exit_fee": 100, "currency": "EUR"}
    found = option(rfp={"fx": {"EUR": 2}}, offer=rented(term_months=24, contract=contract))
    assert found.categories["commitment"].value == approx(12 * 2.5 * HOURS)
    assert monthly(found, "other")[12] == 200


def test_subletting_needs_the_right_and_the_buyers_estimate_and_spares_stay():
    def income(rfp, contract):
        found = option(rfp=rfp, offer=rented(contract=contract) | {"units": 6, "spare_units": 1})
        return found.categories["residual"].value if "residual" in found.categories else None

    assert income({"sublet_share": 0.5}, {"may_sublet": True}) == approx(-3 * 730 * 12 * 5)
    assert income({"sublet_share": 0.5}, None) is income({}, {"may_sublet": True}) is None


def test_faster_software_saves_hours_and_energy_and_never_shrinks_the_order():
    gain = {"months": 13, "speed_gain": 1}
    assert monthly(option(rfp=gain, offer=rented("used_hour")), "hardware")[1::12] == approx([14_600, 7300])
    owned = option(rfp=gain, site={"energy_price": 1})
    assert owned.value("units") == 2
    # Ten of sixteen accelerators are busy at first, and five a year later.
    kw = [2 * (2 + 6 * busy / 16) * 1.5 for busy in (10, 5)]
    assert monthly(owned, "energy")[1::12] == approx([730 * each for each in kw])
    assert option(rfp=gain, offer=API).cost_per_result == approx(0.3)


@pytest.mark.parametrize(
    ("offer", "place"),
    [
        ({"contract": {"cancellation_share": 0}}, "cancellation_share"),
        (rented("used_hour", contract={"may_sublet": True}), "may_sublet"),
        (rented(contract={"repricing_cap": 0.1}), "repricing_cap"),
    ],
)
def test_a_term_that_cannot_apply_is_refused(offer, place):
    with pytest.raises(BadInput, match=f"contract.{place}"):
        option(offer=offer)


def contest(*offers, **rfp):
    """Training that keeps one unit busy all month."""
    terms = {"months": 36, "analysis": {"draws": 400, "widths": EXACT}} | rfp
    data = case_data(rfp=terms, training=True, workload={"runs_per_year": 8.76})
    data["offers"] = [
        data["offers"][0] | each | {"id": f"o{at}", "vendor": f"V{at}"} for at, each in enumerate(offers)
    ]
    return data


def test_offers_share_each_draw_of_a_range_that_a_forecast_only_moves():
    result = result_of(contest(rented("used_hour"), rented("used_hour", 10.01), price_change=-0.1))
    spread = result.options[0].spread
    assert spread.chance_cheapest == 1 and spread.p90 > 1.5 * spread.p10
    assert [(swing.low, swing.high) for swing in spread.swings] == [approx((-0.5, 0.3))]


@pytest.mark.parametrize("rent", [6, 9.9, 12])
def test_a_commitment_ties_with_on_demand_at_its_break_even(rent):
    (found,) = result_of(contest(rented(amount=rent), rented("used_hour"))).analysis.lots["work"].break_evens
    mean_price = sum(10 * (1 + found.price_change) ** (month / 12) for month in range(1, 37)) / 36
    assert (mean_price, found.pays, found.rival) == (approx(rent, rel=1e-5), rent < 10, 1)


def test_a_commitment_that_no_change_turns_has_no_break_even():
    result = result_of(contest(rented(amount=0.1), rented(amount=900), rented("used_hour")))
    found = result.analysis.lots["work"].break_evens
    assert [(each.pays, each.price_change) for each in found] == [(True, None), (False, None)]


def test_scenarios_and_what_if_agree_with_a_fresh_evaluation():
    offers = rented(amount=8), rented("used_hour"), {"residual": 0.2}
    data = contest(*offers)
    result, case = result_of(data), builtin(Case.load(data))
    fall, rise = result.analysis.lots["work"].scenarios[-2:]
    for outcome, change in ((fall, -0.3), (rise, 0.3)):
        fresh = [each.cost_per_result for each in result_of(contest(*offers, price_change=change)).options]
        assert outcome.costs == approx(fresh)
        assert what_if(case, *case.workloads, result.options, WhatIf(price_change=change)).costs == approx(
            fresh
        )
    known = {"draws": 0, "scenarios": [{"name": "Known", "price_change": -0.3, "resized": True}]}
    (resized,) = result_of(contest(*offers, analysis=known)).analysis.lots["work"].scenarios
    assert resized.costs == approx(fall.costs)


def chance_late(deadline_hours, **evidence):
    rfp = {"analysis": {"draws": 20_000, "widths": EXACT}}
    workload = {"deadline_days": deadline_hours and deadline_hours / 24}
    return option(training=True, rfp=rfp, workload=workload, evidence=evidence).spread.chance_late


def test_the_chance_of_a_late_run_is_that_of_too_slow_a_speed():
    # The run takes 1,000 hours, so it is late under 900 tokens/s: an eighth of this triangle.
    speed = {"tokens_per_s_per_accelerator": {"low": 800, "high": 1200}}
    assert chance_late(1000 / 0.9, inputs=speed) == approx(0.125, abs=0.01)
    assert (chance_late(1001), chance_late(None)) == (0, None)


def test_one_failure_can_make_a_run_late_that_is_in_time_on_average():
    # Eight accelerators fail once in 10,000 hours, which loses about 50: half of the checkpoint interval.
    failing = {"accelerator_mtbf_hours": 80_000, "checkpoint_minutes": 1, "restart_minutes": 1}
    found = chance_late(1020, checkpoint_interval_hours=100, **failing)
    assert found == approx(1 - math.exp(-0.1), abs=0.01)
