import pytest

from formats.reading import read_file, read_path
from tco.problems import BadInput


@pytest.mark.parametrize(
    ("name", "key", "rate", "left_out"),
    [("rates-banxico.json", "mxn_per_usd", 20, "SF46410"), ("rates-ptax.csv", "brl_per_usd", 5, "EUR")],
)
def test_the_dollar_is_read_with_its_day_first(fixtures, name, key, rate, left_out):
    found = read_path(fixtures / name).summary()
    assert (found["days"], found["first"], found["last"]) == (2, "2026-10-01", "2026-10-02")
    assert (found["base"], found[key], found["per_eur_on_last_day"]) == ("USD", rate, None)
    assert left_out in found["warnings"][0]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("rates-banxico.json", "SF43718", "SF61745", "Lacks series SF43718"),
        ("rates-banxico.json", "19.5000", "0", "datos 1: 0 cannot be"),
        ("rates-ptax.csv", "EUR", "EUR.", "line 3, column 4"),
        ("rates-ptax.csv", "USD", "CAD", "no row for the dollar"),
        ("rates-ptax.csv", ";1,20000000", "", "line 3: A PTAX row has 8 cells"),
        ("rates-ptax.csv", "01102026", "01132026", "line 1, column 1"),
        ("rates-ptax.csv", "01102026", "02102026", "two different sets"),
    ],
)
def test_refusals(fixtures, name, old, new, message):
    with pytest.raises(BadInput, match=message):
        read_file(name, (fixtures / name).read_text().replace(old, new).encode())


def test_two_banks_are_never_one_history(fixtures, tmp_path):
    for name in ("rates.csv", "rates-ptax.csv"):
        (tmp_path / name).write_bytes((fixtures / name).read_bytes())
    with pytest.raises(BadInput, match="cannot be joined"):
        read_path(tmp_path)
