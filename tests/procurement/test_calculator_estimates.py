from decimal import Decimal

import pytest

from tests.procurement.quoting import cost, imported, line_of, preview

PLACE = {"vendor": "Cloud", "region": "Iowa", "country": "US"}
GOOGLE = """service_display_name,name,quantity,region,service_id,sku,"total_price, USD",notes
Compute Engine,A3 Instance Core running in Americas,303680.0,us-central1,AAAA,0001,7592,
Compute Engine,Nvidia H100 80GB GPU running in Americas,11680.0,us-central1,AAAA,0002,110960,
Cloud Storage,Standard Storage,1000.0,us-central1,BBBB,0003,20.5,
,,,,,,,
,,,,,Total Price,118572.5,
"Prices are in US dollars, effective date is 2026-11-24T18:27:36.697Z",,,,,,,
"""
OLDER_GOOGLE = """\
name,quantity,region,service_id,sku,product_description,"unit_price, USD","total_price, USD",notes
Nvidia H100 80GB GPU running in Americas,11680,us-central1,AAAA,0002,CP-GPU,9.5,110960,
A3 Instance Core running in Americas,303680,us-central1,AAAA,0001,CP-A3,0.025,7592,
Standard Storage,1000,us-central1,BBBB,0003,CP-STORAGE,0.0205,20.5,
,,,,,,Total Price:,118572.5,
"""
AWS = """Region,Description,Service,Upfront,Monthly,First 12 months total,Currency,Configuration summary
Ohio,8x H100,Amazon EC2,{},USD,"Tenancy (Shared Instances), Pricing strategy ({} Upfront)"
Ohio,Weights,S3 storage,0,1500,18000,USD,65 TB
"""


@pytest.mark.parametrize("estimate", [GOOGLE, OLDER_GOOGLE])
def test_googles_quantities_are_a_month_of_use(rfp, estimate):
    draft = preview(rfp, estimate, accelerators=8, **PLACE)
    assert (draft.quote.total, draft.quote.currency, draft.quote.reconciled) == (118572.5, "USD", True)
    offer = imported(rfp, estimate, accelerators=8, **PLACE)
    # 11,680 hours are 16 GPUs for 730 hours.
    assert (offer.record().kind, offer.record().quoted_units) == ("cloud", 2)
    assert cost(offer, 2, months=12) == Decimal("1422870")
    assert cost(offer, 4, category="hardware") == 2 * (110_960 + 7_592)


def test_gpus_that_run_for_part_of_the_month_are_flagged(rfp):
    draft = preview(rfp, GOOGLE.replace("11680.0", "1600.0"), **PLACE)
    assert any("1600.0 hours" in flag for flag in draft.flags)


@pytest.mark.parametrize(
    ("figures", "plan", "months", "total", "share"),
    [
        ("360000,10000,480000", "Compute Savings Plans 3yr Partial", 36, 720_000 + 54_000, "50.00%"),
        ("300000,0,300000", "EC2 Instance Savings Plans 1 Year All", 12, 300_000 + 18_000, "100.00%"),
    ],
)
def test_an_aws_reservation_costs_its_up_front_sum_too(rfp, figures, plan, months, total, share):
    draft = preview(rfp, AWS.format(figures, plan), **PLACE)
    [value] = draft.values
    assert (value.months, value.quote_total, value.offer_total) == (months, total, total)
    offer = imported(rfp, AWS.format(figures, plan), confirmed=True, **PLACE)
    assert (cost(offer, 1, months), line_of(offer, "H100").terms.term_months) == (total, months)
    assert f"{line_of(offer, 'H100').terms.upfront_share:.2%}" == share


def test_an_up_front_sum_with_no_term_is_only_flagged(rfp):
    draft = preview(rfp, AWS.format("360000,10000,480000", "Partial"), **PLACE)
    assert "It also states 360000" in draft.flags[0]
