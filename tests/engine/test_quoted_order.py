"""A quote is a price for a quantity. The small case orders two units."""

import pytest
from pytest import approx

from tests.engine.small import CLOUD, line, option

SERVERS = [line(100_000), line(10_000, category="network"), line(80_000, "order", category="storage")]


def categories(found):
    return {name: figure.value for name, figure in found.categories.items() if figure.value}


def test_a_discount_on_the_hardware_scales_with_it():
    found = option(offer={"quoted_units": 8, "lines": [*SERVERS, line(-240_000, "order")]})
    assert categories(found) == approx({"hardware": 140_000, "network": 20_000, "storage": 80_000})


def test_a_discount_of_no_category_is_spread_over_the_vendors_lines():
    # A tenth of the 960,000 quoted.
    own = line(5_000, "order", category="engineering", grade="estimated")
    found = option(
        offer={"quoted_units": 8, "lines": [*SERVERS, own, line(-96_000, "order", category="other")]}
    )
    expected = {"hardware": 180_000, "network": 18_000, "storage": 72_000, "engineering": 5_000}
    assert categories(found) == approx(expected)


def test_the_quoted_order_costs_the_quotes_total():
    found = option(offer={"quoted_units": 8, "units": 8, "lines": [*SERVERS, line(-96_000, "order")]})
    assert found.value("present_cost") == approx(864_000)


@pytest.mark.parametrize(
    ("offer", "state"),
    [
        ({"quoted_units": 2}, "pass"),
        ({"quoted_units": 8}, "conditional"),
        (CLOUD | {"quoted_units": 3, "lines": [line(20, every="hour")]}, "pass"),
        (CLOUD | {"quoted_units": 1, "lines": [line(20, every="hour")]}, "conditional"),
        (CLOUD | {"quoted_units": 1, "lines": [line(20, every="used_hour")]}, "pass"),
    ],
)
def test_an_order_of_another_size_asks_for_a_new_quote(offer, state):
    gate = option(offer=offer).gates["validity"]
    assert (gate.state, gate.fix) == (state, "" if state == "pass" else "Ask for a new quote for 2 units.")


@pytest.mark.parametrize("category", ["hardware", "other", "support"])
@pytest.mark.parametrize("quoted_units", [None, 2])
def test_a_credit_above_the_charges_is_not_ranked_and_no_category_is_negative(category, quoted_units):
    lines = [line(100_000), line(-290_000, "order", category=category)]
    found = option(offer={"lines": lines, "quoted_units": quoted_units, "residual": 0.1})
    assert (found.rank, found.missing, categories(found)) == (None, ("credit",), {})


def test_a_discount_with_no_quantity_is_questioned():
    found = option(offer={"lines": [line(100_000), line(-50_000, "order", category="other")]})
    assert (categories(found), found.gates["validity"].state) == ({"hardware": 150_000}, "conditional")


@pytest.mark.parametrize(
    ("terms", "hardware"),
    [
        ({"lines": [line(150_000), line(-200_000, "order", terms={"term_months": 12})]}, 250_000),
        ({"lines": [line(150_000, grade="estimated"), line(-200_000, "order")]}, 250_000),
        ({"lines": [line(150_000), line(-200_000, "order", "year")]}, 250_000),
        (
            CLOUD | {"lines": [line(20, every="hour"), line(-300_000, "order")], "fewer_allowed": True},
            275_400,
        ),
        (CLOUD | {"lines": [line(20, every="used_hour"), line(-25_000, "order", "month")]}, 275_400),
    ],
)
def test_two_units_get_a_quarter_of_any_credit_for_eight(terms, hardware):
    assert categories(option(offer={"quoted_units": 8} | terms)) == approx({"hardware": hardware})


@pytest.mark.parametrize(
    ("terms", "hardware"),
    [
        ({"lines": [line(200_000, "order")], "quoted_units": 1}, 400_000),
        ({"lines": [line(900_000, "order"), line(-100_000, "order")], "quoted_units": 4}, 400_000),
        ({"lines": [line(600_000, "order")], "units": 3}, 600_000),
        (CLOUD | {"lines": [line(9000, "order", "month")], "quoted_units": 1}, 216_000),
    ],
)
def test_one_sum_for_the_hardware_buys_only_the_units_that_it_was_for(terms, hardware):
    found = option(offer=terms)
    assert (categories(found), found.rank) == (approx({"hardware": hardware}), 1)


def test_one_sum_for_no_quantity_is_not_ranked():
    found = option(offer={"lines": [line(500_000, "order")]})
    assert (found.rank, [ask.topic for ask in found.asks]) == (None, ["quantity"])


@pytest.mark.parametrize(
    "terms",
    [
        {"lines": [line(250_000, terms={"tiers": [{"first": 2, "amount": 250}]})]},
        {"lines": [], "included": ["hardware", "network", "storage", "software", "support", "engineering"]},
    ],
)
def test_hardware_for_next_to_nothing_is_questioned_however_it_is_written(terms):
    assert [doubt.topic for doubt in option(offer=terms).doubts] == ["price"]
