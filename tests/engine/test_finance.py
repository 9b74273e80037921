"""Published examples, and finance's views of the small case."""

import json

import pytest
from pytest import approx

from tco.analysis import ownership
from tco.analysis.cash import by_fiscal_year, cash_flow
from tco.case import Case
from tco.findings.split import Spend
from tests.engine.small import CLOUD, DEMAND_MILLIONS, case_data, line, option, run
from tests.independent.cases import FOLDER


@pytest.fixture(scope="module")
def example():
    examples = json.loads((FOLDER / "worked_examples.json").read_text())["examples"]
    return lambda name: next(
        (e["inputs"], e["expected"], e["tolerance"]) for e in examples if e["id"] == name
    )


@pytest.mark.parametrize("column", range(6))
def test_semianalysis_cost_of_a_gpu_hour(example, column):
    given, expected, within = example("semianalysis-tco")
    kw, drawn_kw = given["server_kw"][column], given["server_kw"][column] * given["power_utilisation"]
    found = option(
        rfp={"months": 12 * given["life_years"], "discount_rate": (1 + given["wacc"] / 12) ** 12 - 1},
        site={
            "pue": given["pue"],
            "energy_price": given["usd_per_kwh"],
            "colo_price": given["colo_usd_kw_month"],
        },
        offer={
            "system": {
                "accelerator": "h100-sxm",
                "accelerators": 8,
                "max_kw": kw,
                "busy_kw": drawn_kw,
                "idle_kw": drawn_kw,
            },
            "lines": [
                line(given["server_usd"][column]),
                line(given["other_cluster_usd"][column], category="network"),
                line(given["other_opex_month"], every="month", category="support"),
            ],
        },
    )
    hourly = expected["usd_per_gpu_hour"][column]
    assert found.value("cost_per_accelerator_hour") == approx(hourly, abs=within["usd_per_gpu_hour"])
    opex = cash_flow(found)[1] / found.value("units")
    assert opex == approx(expected["opex_month"][column], abs=within["opex_month"])


def test_lenovos_break_even_in_hours(example):
    given, expected, within = example("lenovo-break-even")
    running = line(given["running_usd_h"], every="hour", category="energy")
    owned = option(rfp={"months": 60}, offer={"lines": [line(given["capex_usd"]), running]})
    rented = option(rfp={"months": 60}, offer=CLOUD | {"lines": [line(given["cloud_usd_h"], every="hour")]})
    assert ownership.overtaking_month(owned, rented) * 730 == approx(expected["hours"], abs=within["hours"])
    assert (
        ownership.overtaking_month(option(), option(offer=CLOUD | {"lines": [line(1, every="hour")]})) is None
    )


def test_nrels_levelised_cost(example):
    given, expected, within = example("nrel-lcoe")
    # A fixed charge rate is the yearly payment on one unit of capital: find the 20-year rate that has it.
    low, high = 1e-6, 0.1
    for _ in range(80):
        monthly = (low + high) / 2
        low, high = (
            (monthly, high) if 12 * monthly / (1 - (1 + monthly) ** -240) < given["fcr"] else (low, monthly)
        )
    fixed = line(round(given["fixed_usd_year"] / 12, 6), "order", "month", "support")
    found = option(
        rfp={"months": 240, "discount_rate": (1 + monthly) ** 12 - 1},
        workload={"accepted_tokens_per_month": given["kwh_year"] / 12 * 10**6},
        offer={"lines": [line(given["capital_usd"], "order"), fixed]},
    )
    assert found.value("cost_per_result") == approx(expected["usd_per_kwh"], abs=within["usd_per_kwh"])


def test_macrs_over_five_years(example):
    given, expected, within = example("macrs-5-year")
    found = option(rfp={"months": 84, "tax": {"rate": 0.5, "depreciation": "macrs", "years": given["years"]}})
    shares = [saved / 100_000 for saved in found.trace.row(found.rows["tax_saved"]) if saved]
    assert shares == approx(expected["shares"], abs=within["shares"])


def test_capex_opex_and_resale_by_fiscal_year():
    # Service starts on 1 April 2027, and the fiscal year on 1 October.
    changes = {
        "rfp": {"budget": {"first_month": 10}},
        "offer": {"lines": [line(100_000), line(10, "order", "month", "support")], "residual": 0.1},
    }
    years = by_fiscal_year(Case.load(case_data(**changes)).rfp, option(**changes))
    assert years == {2027: Spend(capex=200_000, opex=50), 2028: Spend(opex=70, resale=-20_000)}


def test_break_even_utilisation():
    # Two units for a year cost 200,000. Renting costs 131,400 a unit, and takes the second at half load.
    rented = option(offer=CLOUD | {"lines": [line(15, every="used_hour")], "min_warm_units": 0})
    assert ownership.break_even_busy_share(option(), rented) == approx(0.5, rel=1e-4)
    assert ownership.break_even_busy_share(option(offer={"lines": [line(60_000)]}), rented) == 0
    assert ownership.break_even_busy_share(option(offer={"lines": [line(400_000)]}), rented) is None


def test_the_way_from_an_hourly_price_to_the_cost_per_result():
    # An accelerator-hour makes 3.6 million tokens, and costs 1.80 to rent and 0.36 in support.
    lines = [line(1.8, "accelerator", "hour"), line(0.36, "accelerator", "hour", "support")]
    found = option(offer=CLOUD | {"lines": lines}, evidence={"quality_pass_rate": 0.8}, runs=[run()])
    headline = 16 * 730 * 2.16 / DEMAND_MILLIONS
    assert list(ownership.from_hourly_price(found).values()) == approx([0.5, 0.1, 0.15, headline - 0.75])
    assert found.value("idle_cost") == approx(found.value("present_cost") * (1 - 12.5 / 16))


def test_the_difference_between_two_offers_by_category():
    other = option(offer={"lines": [line(90_000), line(30_000, category="network")]})
    results = 12 * DEMAND_MILLIONS
    expected = {"Hardware or cloud rate": -20_000 / results, "Network": 60_000 / results}
    assert ownership.difference(option(), other) == approx(expected)
