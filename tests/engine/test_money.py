import pytest
from pytest import approx

from tests.engine.small import DEMAND_MILLIONS, case_data, line, monthly, option, result_of


def test_cost_per_result_is_cost_over_demand():
    found = option()
    assert found.value("units") == 2
    assert found.value("cost_per_result") == approx(200_000 / (12 * DEMAND_MILLIONS))
    # Sixteen replicas flat out, against the ten that demand keeps busy.
    assert found.value("full_load_cost_per_result") == approx(200_000 / (12 * 16 * 2628))


def test_results_are_discounted_like_costs():
    found = option(rfp={"discount_rate": 0.1}, offer={"lines": [line(500, every="month")]})
    assert found.value("present_cost") == approx(sum(1000 * 1.1 ** (-m / 12) for m in range(1, 13)))
    assert found.value("cost_per_result") == approx(1000 / DEMAND_MILLIONS)


@pytest.mark.parametrize(
    ("priced", "row"),
    [
        (line(10, "order"), [10] + [0] * 12),
        (line(10, "accelerator", quantity=3), [480] + [0] * 12),
        (line(10, every="month"), [0] + [20] * 12),
        (line(10, every="hour"), [0] + [14_600] * 12),
        (line(10, every="year"), [20] + [0] * 12),
        (line(10, every="used_hour"), [0] + [10 * 730 * 2] * 12),
        (line(200, currency="MXN"), [20] + [0] * 12),
    ],
)
def test_a_line_is_paid_on_its_schedule(priced, row):
    assert monthly(option(rfp={"fx": {"MXN": 0.05}}, offer={"lines": [priced]}), "hardware") == approx(row)


def test_a_last_part_year_is_pro_rata():
    row = monthly(option(rfp={"months": 27}, offer={"lines": [line(1200, "order", "year")]}), "hardware")
    assert {month: paid for month, paid in enumerate(row) if paid} == {0: 1200, 12: 1200, 24: 300}


def test_energy_is_billed_on_drawn_power_and_space_on_rated():
    found = option(site={"energy_price": 0.1, "colo_price": 100})
    assert monthly(found, "energy")[1] == approx(2 * (2 + 6 * 10 / 16) * 730 * 1.5 * 0.1)
    assert monthly(found, "facility")[1] == 2 * 10 * 100


def test_a_site_may_bill_in_another_currency():
    found = option(rfp={"fx": {"MXN": 0.05}}, site={"colo_price": 2000, "currency": "MXN"})
    assert monthly(found, "facility")[1] == approx(2 * 10 * 100)


def test_residual_comes_back_in_the_last_month_on_hardware_alone():
    lines = [line(1000), line(500, category="network"), line(7, every="month")]
    assert monthly(option(offer={"lines": lines, "residual": 0.25}), "residual") == [0] * 12 + [-500]


def test_payments_after_the_horizon_still_count():
    payments = [{"month": 0, "share": 0.3}, {"month": 18, "share": 0.7}]
    found = option(rfp={"discount_rate": 0.1}, offer={"payments": payments})
    assert found.value("present_cost") == approx(60_000 + 140_000 / 1.1**1.5)


def test_a_loan_at_the_discount_rate_costs_the_same_as_cash():
    loan = {"kind": "loan", "rate": 0.1, "months": 48, "down_payment": 0.2}
    found = option(rfp={"discount_rate": 0.1}, offer={"financing": loan})
    assert found.value("present_cost") == approx(200_000)
    assert found.value("cash_cost_per_result") > option().value("cash_cost_per_result")


def test_an_interest_free_loan_is_repaid_in_equal_parts():
    found = option(offer={"financing": {"kind": "loan", "rate": 0, "months": 4}})
    assert monthly(found, "hardware")[:6] == [0, 50_000, 50_000, 50_000, 50_000, 0]


@pytest.mark.parametrize(
    ("changes", "missing"),
    [
        ({"offer": {"included": ["network", "software", "support", "engineering"]}}, ("storage",)),
        ({"offer": {"lines": [line(-5)]}}, ("hardware",)),
        ({"site": {"energy_price": None}}, ("energy",)),
        ({"site": {"pue": None, "colo_price": None}}, ("energy", "facility")),
        ({"offer": {"system": {"accelerator": "h100", "accelerators": 8}}}, ("energy", "facility")),
    ],
)
def test_a_missing_cost_keeps_the_partial_figure_and_loses_the_rank(changes, missing):
    found = option(**changes)
    assert (found.missing, found.complete, found.rank) == (missing, False, None)
    assert found.value("cost_per_result") is not None


@pytest.mark.parametrize(("category", "price"), [("energy", "energy_price"), ("facility", "colo_price")])
@pytest.mark.parametrize(
    ("terms", "complete"),
    [
        ({"amount": 900, "every": "month"}, True),
        ({"amount": 900, "terms": {"term_months": 12}}, True),
        ({"amount": -900, "every": "month"}, False),
        ({"amount": 900}, False),
    ],
)
def test_neither_a_rebate_nor_fitting_out_prices_power_or_space(category, price, terms, complete):
    found = option(site={price: None}, offer={"lines": [line(100_000), line(category=category, **terms)]})
    assert found.missing == (() if complete else (category,))


def test_unstated_draw_is_a_visible_assumption():
    found = option(offer={"system": {"accelerator": "h100", "accelerators": 8, "max_kw": 10}})
    busy = next(node for node in found.trace.nodes if node.label == "Power drawn when busy")
    assert (busy.value, busy.grade) == (approx(7.6), "assumed")


def test_a_catalog_system_fills_the_blanks_and_names_its_source():
    found = option(offer={"system": {"catalog": "dgx-b200", "idle_kw": 3}}, site={"colo_price": 1})
    assert monthly(found, "facility")[1] == approx(2 * 14.3)
    busy = next(node for node in found.trace.nodes if node.key.endswith("busy_kw"))
    assert (busy.value, busy.grade) == (10.9, "estimated")
    assert "unconfirmed" in busy.source


LATE = {"delivery": "2027-06-02", "lines": [line(100_000), line(50, every="month"), line(600, every="year")]}


def test_late_months_are_bought_at_the_bridge_price():
    found = option(workload={"bridge_price": 2}, offer=LATE)
    assert found.gates["delivery"].state == "conditional"
    assert monthly(found, "bridge") == [0] + [2 * DEMAND_MILLIONS] * 3 + [0] * 9
    assert monthly(found, "hardware") == [200_000, 0, 0, 900] + [100] * 9
    assert found.categories["lateness_floor"].value == 0


def test_lateness_never_pays():
    late = option(workload={"bridge_price": 0}, offer=LATE)
    assert late.value("cost_per_result") == approx((200_000 + 1200 + 1200) / (12 * DEMAND_MILLIONS))
    # Nobody is paid the floor, so the cash is that of nine months' running.
    assert late.value("cash_cost_per_result") == approx((200_000 + 900 + 900) / (12 * DEMAND_MILLIONS))
    assert sum(late.trace.row(late.rows["cost"])) == approx(200_000 + 900 + 900)
    assert sum(figure.value for figure in late.categories.values()) == approx(late.value("present_cost"))


@pytest.mark.parametrize(("delivery", "bridge"), [("2027-04-02", None), ("2028-03-02", 2)])
def test_lateness_that_cannot_be_bridged_fails_and_keeps_its_figure(delivery, bridge):
    found = option(workload={"bridge_price": bridge}, offer={"delivery": delivery})
    assert (found.gates["delivery"].state, found.rank) == ("fail", None)
    assert found.value("present_cost") == 200_000


@pytest.mark.parametrize(
    ("until", "state"), [("2027-01-01", "pass"), ("2026-12-31", "fail"), (None, "unknown")]
)
def test_validity(until, state):
    assert option(offer={"valid_until": until}).gates["validity"].state == state


def test_a_purchase_without_a_site_is_tried_at_each():
    data = case_data(site={"colo_price": 10})
    data["sites"].append(data["sites"][0] | {"id": "annex", "colo_price": 5})
    result = result_of(data)
    assert [(o.site, o.rank, o.provisional) for o in result.options] == [
        ("hall", 2, True),
        ("annex", 1, True),
    ]
    assert "the same offer at hall" in result.headlines["work"]


def test_a_quote_of_500_lines_adds_up():
    assert option(offer={"lines": [line(1, "order")] * 500}).value("present_cost") == 500
