import math
from decimal import Decimal

import pytest

from tco.numbers import fixed, number, percent


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (2.5, 1, "3"),
        (1234.5, 4, "1,235"),
        (0.125, 2, "0.13"),
        (2.675, 3, "2.68"),
        (0.145 * 100, 2, "15"),
        (-2.5, 1, "−3"),
        (Decimal("12345678901234567.5"), 4, "12,345,678,901,234,568"),
        (1200, 2, "1,200"),
        (-0.0, 4, "0"),
        (None, 4, "no figure"),
        (math.inf, 4, "no figure"),
    ],
)
def test_halves_round_away_from_zero_and_missing_is_words(value, digits, text):
    assert number(value, digits) == text


def test_what_rounds_to_nothing_has_no_sign():
    assert fixed(-0.004, 2) == "0.00"


def test_nearly_all_does_not_read_as_all():
    assert [percent(share) for share in (0.9996, 1, math.nan)] == ["99.96%", "100%", "no figure"]
