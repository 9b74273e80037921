import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tco import numbers


def spaced(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (1.38130899589, "USD 1.381"),
        (39.2, "USD 39.20"),
        (4911397.21, "USD 4,911,397"),
        (-306421.5, "USD −306,422"),
        (0.00002, "USD 0.00002000"),
        (0, "USD 0"),
        (None, "no figure"),
        (math.nan, "no figure"),
    ],
)
def test_money_has_its_code_and_never_hides_a_small_or_missing_amount(value, expected):
    assert spaced(numbers.money(value, "USD")) == expected


def test_an_incomplete_amount_is_a_floor():
    assert spaced(numbers.money(2.5, "MXN", at_least=True)) == "at least MXN 2.500"


@pytest.mark.parametrize(
    ("value", "unit", "expected"),
    [
        (0.985, "share", "98.5%"),
        (0.999996, "share", "99.9996%"),
        (1, "share", "100%"),
        (0.132, "{currency}/kWh", "BRL 0.132/kWh"),
        (1500, "kW", "1,500 kW"),
        (9e10, "", "90,000,000,000"),
        (None, "kW", "no figure"),
    ],
)
def test_quantities(value, unit, expected):
    assert spaced(numbers.quantity(value, unit, "BRL")) == expected


def test_thirds_add_up():
    assert numbers.add_up([100 / 3] * 3, 100) == [34, 33, 33]


@given(st.lists(st.floats(-1e9, 1e9), max_size=18))
def test_displayed_parts_add_up_to_the_displayed_total(parts):
    total = math.fsum(parts)
    shown = numbers.add_up(parts, total)
    assert numbers.fixed(sum(shown)) == numbers.fixed(total)
    assert all(abs(whole - part) <= 1 for whole, part in zip(shown, parts, strict=True))


def test_parts_that_miss_their_total_are_not_papered_over():
    with pytest.raises(ValueError, match="not to their total"):
        numbers.add_up([1, 2], 4)
