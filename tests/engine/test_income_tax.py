from pytest import approx

from tests.engine.contracts import LOAN, hourly
from tests.engine.small import option

TAX = {"rate": 0.25, "years": 4}


def saved(found):
    return {
        month: approx(amount)
        for month, amount in enumerate(found.trace.row(found.rows["tax_saved"]))
        if amount
    }


def test_the_headline_stays_before_tax():
    assert option(rfp={"tax": TAX}).value("cost_per_result") == option().value("cost_per_result")
    assert option().value("after_tax_cost_per_result") is None


def test_capital_is_paid_once_and_only_its_tax_shield_is_spread():
    found = option(rfp={"months": 48, "discount_rate": 0.1, "tax": TAX})
    assert saved(found) == dict.fromkeys((12, 24, 36, 48), 12_500)
    assert found.value("after_tax_cost") == approx(200_000 - sum(12_500 / 1.1**year for year in (1, 2, 3, 4)))


def test_the_book_value_is_written_off_at_the_horizon_and_resale_is_taxed():
    found = option(rfp={"months": 24, "tax": TAX}, offer={"residual": 0.2})
    assert saved(found) == {12: 12_500, 24: (150_000 - 40_000) * 0.25}


def test_a_custom_schedule():
    tax = {"rate": 0.5, "depreciation": "custom", "schedule": [{"share": 0.7}, {"share": 0.3}]}
    assert saved(option(rfp={"months": 36, "tax": tax})) == {12: 70_000, 24: 30_000}


def test_rent_is_deducted_as_it_is_paid():
    found = option(rfp={"discount_rate": 0.1, "tax": TAX}, **hourly())
    assert found.value("after_tax_cost_per_result") == approx(0.75 * found.value("cost_per_result"))


def test_a_loan_at_the_discount_rate_costs_what_cash_does_after_tax_too():
    rfp = {"months": 48, "discount_rate": LOAN["rate"], "tax": TAX}
    borrowed = option(rfp=rfp, offer={"financing": LOAN})
    assert borrowed.value("after_tax_cost") == approx(option(rfp=rfp).value("after_tax_cost"))


def test_a_lease_deducts_its_payments_and_depreciates_nothing():
    lease = {"kind": "lease", "rate": 0, "months": 10}
    assert saved(option(rfp={"tax": TAX}, offer={"financing": lease})) == dict.fromkeys(range(1, 11), 5000)


def test_a_loans_interest_is_not_deducted_on_top_of_the_discount_rate():
    assert saved(option(rfp={"tax": TAX}, offer={"financing": LOAN})) == {12: 50_000}
