from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.forms.numbers import read_number, shown_number
from tco.problems import BadInput


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("90,000,000,000", "90000000000"),
        ("90B", "90000000000"),
        ("70.6 bn", "70600000000"),
        ("6T", "6000000000000"),
        ("410k", "410000"),
        ("1 250.50", "1250.50"),
        ("98.5%", "0.985"),
        ("−2.60", "-2.60"),
        (".5", "0.5"),
        ("0.120", "0.120"),
        ("2e-3", "0.002"),
    ],
)
def test_reads_numbers_as_people_type_them(text, expected):
    assert str(read_number(text, percent=True)) == expected


@pytest.mark.parametrize(
    "text", ["2,5", "0,132", "1.250,50", "1.000.000", "12,34,567", "410.000", "1,000 000"]
)
def test_refuses_a_number_that_could_mean_two_things(text):
    with pytest.raises(BadInput, match="could mean two things"):
        read_number(text)


@pytest.mark.parametrize("text", ["5m", "$5", "nan", "inf", "1e999", "-", "k", "9" * 100, "12%", "5 kW"])
def test_refuses_what_is_no_plain_number(text):
    with pytest.raises(BadInput):
        read_number(text)


@given(st.decimals(min_value=-(10**12), max_value=10**12, places=3), st.booleans())
def test_reads_back_what_it_shows(number, percent):
    assert read_number(shown_number(number, percent=percent), percent=percent) == Decimal(number)
