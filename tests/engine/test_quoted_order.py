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
