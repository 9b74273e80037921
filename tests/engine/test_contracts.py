"""The small case buys two units of eight accelerators, and keeps 1.25 units busy."""

import pytest
from pytest import approx

from tco.case import Case
from tco.problems import BadInput
from tests.engine.contracts import CONTRACTS, DAY, TIERS, contract, hourly
from tests.engine.small import CLOUD, DEMAND_MILLIONS, case_data, line, monthly, option, run

RESERVED = 2 * 730 * 10
USED_HOURS = 2 * 730


def paid(found, category="hardware"):
    return {month: approx(amount) for month, amount in enumerate(monthly(found, category)) if amount}


def test_net_45_pays_half_after_one_month_and_half_after_two():
    assert paid(option(**contract("net 45"))) == {1: 100_000, 2: 100_000}


def test_invoices_paid_after_the_horizon_still_count():
    found = option(offer=hourly()["offer"] | {"contract": {"net_days": 60}})
    assert monthly(found, "hardware") == approx([0, 0, 0] + [RESERVED] * 12)


def test_the_tier_reached_prices_every_accelerator():
    assert paid(option(**contract("tiers"))) == {0: 16 * 80 * 0.9}


def test_graduated_tiers_price_their_own_part():
    assert paid(option(**contract("graduated"))) == {0: 4 * 100 + 5 * 90 + 7 * 80}


def test_a_count_under_every_tier_pays_the_lines_amount():
    assert paid(option(offer={"lines": [line(100, terms={"tiers": TIERS})]})) == {0: 200}


def test_tiers_of_used_hours_start_again_each_month():
    terms = {"tiers": [{"first": 501, "amount": 6}], "graduated": True}
    found = option(offer=CLOUD | {"lines": [line(10, every="used_hour", terms=terms)]})
    assert monthly(found, "hardware") == approx([0] + [500 * 10 + (USED_HOURS - 500) * 6] * 12)


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_a_reservation_with_all_part_or_nothing_up_front(share):
    row = monthly(option(**hourly(term_months=12, upfront_share=share)), "hardware")
    assert row == approx([12 * RESERVED * share] + [RESERVED * (1 - share)] * 12)


def test_an_escalator_steps_on_each_anniversary():
    row = monthly(option(**contract("escalator")), "hardware")
    assert row[1:] == approx([RESERVED] * 12 + [RESERVED * 1.05] * 12 + [RESERVED * 1.1025] * 12)
    yearly = option(
        rfp={"months": 30}, offer={"lines": [line(100, "order", "year", terms={"escalator": 0.1})]}
    )
    assert paid(yearly) == {0: 100, 12: 110, 24: 60.5}


def test_a_short_term_renews_at_its_stated_price():
    assert monthly(option(**contract("short term")), "hardware")[1:] == approx(
        [RESERVED] * 12 + [10_220] * 24
    )


def test_a_short_term_with_no_renewal_price_is_not_ranked():
    found = option(rfp={"months": 36}, **hourly(term_months=12))
    assert (found.missing, found.rank) == (("renewal",), None)


def test_the_commitment_past_the_horizon_is_a_cost():
    found = option(**contract("long term"))
    assert paid(found, "commitment") == dict.fromkeys(range(37, 49), RESERVED)
    assert found.value("cost_per_result") == approx(48 * RESERVED / (36 * DEMAND_MILLIONS))


def test_a_late_reservation_runs_its_whole_term():
    offer = hourly(term_months=12)["offer"] | {"delivery": "2027-07-01"}
    found = option(workload={"bridge_price": 1}, offer=offer)
    assert (list(paid(found)), list(paid(found, "commitment"))) == (list(range(4, 13)), [13, 14, 15])


def test_take_or_pay_bills_the_commitment_and_the_overage():
    assert monthly(option(**contract("take or pay")), "hardware")[1] == approx(
        900 * 10 + (USED_HOURS - 900) * 14
    )
    idle = contract("take or pay") | {"workload": {"accepted_tokens_per_month": 10**6}}
    assert monthly(option(**idle), "hardware")[1] == approx(9000)


def test_burst_is_the_load_above_the_base_hour_by_hour():
    # The day needs 15 replicas on two units for 8 hours, and 8 on the base's one unit for 16.
    assert monthly(option(**contract("burst")), "hardware")[1] == approx(730 * 10 + 730 / 3 * 20)


def test_burst_with_no_profile_has_half_of_the_tokens_at_the_peak():
    # A quarter of the day needs 20 replicas on three units. The rest needs 7, which the base covers.
    found = option(offer=CONTRACTS["burst"]["offer"], workload={"peak_to_mean": 2})
    assert monthly(found, "hardware")[1] == approx(730 * 10 + 2 * 730 / 4 * 20)


def test_egress_is_billed_above_the_free_allowance():
    assert monthly(option(**contract("egress")), "network")[1] == approx(13_000 * 0.09)
    assert option(**contract("egress") | hourly()).missing == ("egress",)
    assert "egress" in option(**hourly()).not_assessed


def test_prepaid_support_renews_pro_rata():
    assert paid(option(**contract("prepaid support")), "support") == {0: 1800, 24: 1200}


def test_hardware_is_bought_again_at_that_years_price():
    offer = {
        "lines": [line(100, terms={"escalator": -0.1}), line(5, category="engineering")],
        "contract": {"useful_life_months": 24},
    }
    found = option(rfp={"months": 48}, offer=offer)
    assert (paid(found), paid(found, "engineering")) == ({0: 200, 24: 162}, {0: 10})


def test_phased_orders_follow_demand():
    # Ten replicas double yearly: 18.9, 37.8 and 75.5 at the years' ends, so 3, 5 and 10 units.
    lines = [
        line(100_000),
        line(10, every="year", category="support"),
        line(1, every="month", category="software"),
    ]
    found = option(
        rfp={"months": 36}, workload={"growth": 1}, offer={"lines": lines, "contract": {"phased": True}}
    )
    assert paid(found) == {0: 300_000, 12: 200_000, 24: 500_000}
    assert paid(found, "support") == {0: 30, 12: 50, 24: 100}
    assert monthly(found, "software") == approx([0] + [3] * 12 + [5] * 12 + [10] * 12)
    demand = [DEMAND_MILLIONS * 2 ** (month / 12) for month in range(36)]
    assert found.trace.row(found.rows["results"])[1:] == approx(demand)


def test_a_held_fleet_buys_or_drops_the_demand_that_it_cannot_carry():
    # Twenty replicas' worth of demand on a fleet of sixteen.
    doubled = {"workloads.work.accepted_tokens_per_month": 2 * DEMAND_MILLIONS * 10**6}
    for bridge_price, expected in (
        (None, 200_000 / (12 * 16 * 2628)),
        (3, (200_000 + 12 * 4 * 2628 * 3) / (12 * 20 * 2628)),
    ):
        found = option(workload={"bridge_price": bridge_price})
        assert "bridge" not in found.categories
        assert found.trace.replay(doubled, hold=True)[found.figures["cost_per_result"].node] == approx(
            expected
        )


@pytest.mark.parametrize("name", CONTRACTS)
def test_every_contract_replays_and_adds_up(name):
    found = option(**contract(name, discount_rate=0.1))
    headline = found.figures["cost_per_result"]
    assert found.rank == 1
    assert found.trace.replay()[headline.node] == approx(headline.value, rel=1e-12)
    assert sum(part.value for part in found.categories.values()) == approx(found.value("present_cost"))


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        (
            hourly(tiers=[{"first": 1, "last": 10, "amount": 1}, {"first": 10, "amount": 1}]),
            "terms.tiers.1.first",
        ),
        (hourly(tiers=[{"first": 9, "last": 3, "amount": 1}]), "terms.tiers.0.last"),
        (hourly(renewal_amount=3), "terms.term_months"),
        (hourly(committed_hours=3), "terms.committed_hours"),
        ({"offer": {"lines": [line(1, "order", terms={"tiers": TIERS})]}}, "terms.tiers"),
        ({"offer": {"contract": {"reserved_units": 1}}}, "contract.reserved_units"),
        ({"offer": CLOUD | {"contract": {"phased": True}}}, "contract.phased"),
        ({"offer": {"units": 4, "contract": {"phased": True}}}, "contract.phased"),
        ({"workload": {"usage": {"daily_profile": DAY[:1]}}}, "usage.daily_profile"),
        (
            {"rfp": {"tax": {"rate": 0.3, "depreciation": "custom", "schedule": [{"share": 0.5}]}}},
            "tax.schedule",
        ),
        ({"rfp": {"tax": {"rate": 0.3, "depreciation": "macrs", "years": 4}}}, "tax.years"),
    ],
)
def test_terms_that_make_no_sense_are_refused_by_field(changes, place):
    with pytest.raises(BadInput) as error:
        Case.load(case_data(**changes))
    assert error.value.problems[0].place.endswith(place)


def test_a_held_fleet_falls_short_at_the_peak_before_it_does_on_average():
    # Fifteen replicas at the peak become thirty, of which sixteen are there.
    found = option(workload={"peak_to_mean": 1.5})
    doubled = {"workloads.work.accepted_tokens_per_month": 2 * DEMAND_MILLIONS * 10**6}
    cost = found.trace.replay(doubled, hold=True)[found.figures["cost_per_result"].node]
    assert cost == approx(200_000 / (12 * 16 * 2628 / 1.5))


def test_phases_buy_whole_replicas_and_the_spares_at_once():
    # A replica takes two units. The years end at 4.2 and 8.4 replicas, and one unit stands by.
    offer = {"lines": [line(1)], "spare_units": 1, "contract": {"phased": True}}
    wide = [run(rate=4500, accelerator_count=16)]
    found = option(rfp={"months": 24}, workload={"growth": 1}, offer=offer, runs=wide)
    assert paid(found) == {0: 11, 12: 8}
