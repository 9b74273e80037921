"""Landed cost. The small case buys two units."""

import pytest

from catalog.taxes import tariffs
from tco.case.tariffs import Tariff
from tco.problems import BadInput
from tests.engine.small import CLOUD, case_data, line, monthly, option, result_of

IN_2026 = {"as_of": "2026-12-01", "start": "2026-12-30", "currency": "BRL"}


def imported(country, value=100_000, *, incoterm="CIP", rfp=None, offer=None, **shipping):
    terms = {"incoterm": incoterm, "lines": [line(value, "order")], "quoted_units": 2, "shipping": shipping}
    return option(rfp=rfp, site={"country": country}, offer=terms | (offer or {}))


def charges(found, part=""):
    lines = found.landed.charges
    return {
        each.name: round(found.value(each.figure + part), 2)
        for each in lines
        if each.figure + part in found.figures
    }


def rates(**named):
    return [{"charge": name.replace("_", "-"), "rate": rate} for name, rate in named.items()]


def brazil(delivery="2026-12-20", **shipping):
    return imported("BR", 10_000, rfp=IN_2026, offer={"delivery": delivery}, mode="air", **shipping)


@pytest.mark.parametrize(
    ("rate", "base", "icms", "taxes"),
    [(0.195, 18_011.47, 3_512.24, 7_857.24), (0.2, 18_124.04, 3_624.81, 7_969.81)],
)
def test_the_brazilian_worked_example_comes_out_to_the_cent(rate, base, icms, taxes):
    found = brazil(rates=rates(br_ii=0.2, br_icms=rate))
    assert charges(found) == {
        "Import duty (II)": 2000,
        "Excise (IPI)": 1170,
        "PIS": 210,
        "COFINS": 965,
        "Siscomex fee": 154.23,
        "State VAT (ICMS)": icms,
    }
    assert charges(found, "_base")["State VAT (ICMS)"] == base
    assert round(found.value("landed_cash") - 154.23, 2) == taxes
    assert found.categories["tax"].value == pytest.approx(found.value("landed_cash"))


def test_the_mexican_worked_example_comes_out_to_the_cent():
    found = imported("MX", 231_340, rates=rates(mx_igi=0.15))
    assert list(charges(found).values()) == [34_701.00, 1_850.72, 42_862.68]
    assert charges(found, "_base")["VAT (IVA)"] == 267_891.72
    assert found.categories["tax"].value == pytest.approx(34_701.00 + 1_850.72)


def test_brazil_changes_with_the_day_that_the_goods_clear():
    assert "PIS" in charges(brazil("2026-12-31"))
    later = charges(brazil("2026-12-20", customs_days=12))
    assert "PIS" not in later
    assert later["CBS"] == round(0.112 * (10_000 + 2_500 + 154.23), 2)


def test_redata_is_off_until_chosen_and_partly_ends_with_2026():
    assert charges(brazil())["Import duty (II)"] == 2500
    chosen = charges(brazil(regimes=["br-redata"], rates=rates(br_ii=0.2)))
    assert [name for name, amount in chosen.items() if amount] == ["Siscomex fee", "State VAT (ICMS)"]
    later = charges(brazil("2027-01-01", regimes=["br-redata"]))
    assert (later["Import duty (II)"], later["Excise (IPI)"]) == (0, 975)


@pytest.mark.parametrize(
    ("value", "fee"),
    [(5_000, 150), (10_000, 180), (10_001, 300.03), (1_000_000, 30_000), (9_000_000, 150_000)],
)
def test_argentina_caps_its_statistics_fee(value, fee):
    assert charges(imported("AR", value))["Statistics fee (tasa de estadística)"] == fee


def test_only_the_wait_for_a_credit_is_a_cost():
    found = imported("CL", rfp={"discount_rate": 0.1}, credit_months=12)
    assert found.value("landed_cash") == pytest.approx(6_000 + 20_140)
    assert found.categories["tax"].value == pytest.approx(6_000 + 20_140 - 20_140 / 1.1)
    assert imported("CL", no_credits=True).categories["tax"].value == pytest.approx(26_140)


def test_icms_comes_back_in_48_parts_even_past_the_horizon():
    found = imported(
        "BR", rfp={"discount_rate": 0.1, "fx": {"BRL": 0.2}}, mode="air", regimes=["br-icms-taxpayer"]
    )
    icms = found.value("landed_credits")
    back = sum(icms / 48 / 1.1 ** (month / 12) for month in range(1, 49))
    assert found.value("landed_waiting") == pytest.approx(icms - back)


@pytest.mark.parametrize(
    ("incoterm", "carriage", "value"),
    [("EXW", 1111, 101_110), ("FOB", 1101, 101_100), ("CPT", 101, 100_100), ("DAP", 1, 100_000)],
)
def test_the_incoterm_decides_who_pays(incoterm, carriage, value):
    costs = {"freight": 1000, "insurance": 0.001, "origin_charges": 10, "destination_charges": 1}
    found = imported("CL", incoterm=incoterm, **costs)
    assert (found.categories["logistics"].value, found.value("landed_customs_value")) == (carriage, value)


def test_ddp_adds_nothing():
    found = imported("BR", incoterm="DDP", freight=1000)
    assert (found.value("present_cost"), found.missing) == (100_000, ())
    assert any("cannot act as the importer" in warning for warning in found.warnings)


def test_a_freight_line_is_taxed_and_counted_once():
    lines = [line(100_000, "order"), line(500, category="logistics")]
    found = imported("CL", incoterm="FCA", offer={"lines": lines})
    assert (found.value("present_cost"), found.missing) == (pytest.approx(101_000 * 1.06), ())


@pytest.mark.parametrize(
    ("country", "changes", "missing", "named"),
    [
        ("MX", {"incoterm": "FCA"}, ("logistics",), "you pay the freight"),
        ("MX", {"incoterm": None, "ships_from": "US"}, ("logistics", "tax"), "Give its Incoterm"),
        ("PE", {}, ("tax",), "no import taxes for PE"),
        ("PE", {"vat_rate": 0.18}, ("tax",), "no import taxes for PE"),
        ("BR", {"mode": "air"}, ("tax",), "exchange rate for BRL"),
        ("BR", {"incoterm": "CIF", "rfp": {"fx": {"BRL": 0.2}}}, ("tax",), "Give the freight"),
    ],
)
def test_missing_is_never_zero(country, changes, missing, named):
    found = imported(country, **changes)
    assert (found.missing, found.rank) == (missing, None)
    assert named in " ".join(found.landed.gaps)


@pytest.mark.parametrize(
    ("country", "offer", "rank"),
    [
        ("MX", {}, None),
        ("MX", {"shipping": {"mode": "air"}}, None),
        ("MX", {"shipping": {"ships_from": "MX"}}, 1),
        ("MX", {"shipping": {"taxes_in_lines": True}}, 1),
        ("MX", {"lines": [line(100_000), line(900, category="tax")]}, 1),
        ("MX", {"lines": [line(100_000), line(-900, category="tax")]}, None),
        ("US", {}, 1),
    ],
)
def test_a_purchase_with_no_incoterm_is_ranked_only_once_its_import_taxes_are_settled(country, offer, rank):
    assert option(site={"country": country}, offer={"incoterm": None} | offer).rank == rank


def test_goods_already_in_the_country_pay_no_duty():
    found = imported("CL", incoterm="EXW", ships_from="CL", freight=50, per="unit")
    assert found.value("present_cost") == 100_100


def test_any_other_country_takes_a_plain_duty_and_vat():
    assert charges(imported("PE", duty_rate=0.04, vat_rate=0.18)) == {"Import duty": 4_000, "VAT": 18_720}


def test_a_refresh_pays_the_taxes_of_its_own_day():
    terms = {"delivery": "2026-12-20", "contract": {"useful_life_months": 6}}
    taxes = monthly(imported("BR", 10_000, rfp=IN_2026, offer=terms, mode="air"), "tax")
    assert [month for month, amount in enumerate(taxes) if amount] == [0, 6]
    assert taxes[0] == pytest.approx(brazil().value("landed_cash"))
    assert taxes[6] == pytest.approx(brazil("2027-06-30").value("landed_cash"))


def test_cloud_taxes_follow_the_buyer_and_the_month():
    def cloud(shipping):
        offer = CLOUD | {"lines": [line(1000, "order", "month")], "shipping": shipping}
        data = case_data(
            rfp={"as_of": "2026-10-01", "start": "2026-11-01"}, offer=offer | {"delivery": "2026-10-15"}
        )
        return result_of(data | {"buyer": {"country": "BR"}}).options[0]

    assert "cloud taxes" in cloud(None).not_assessed
    # 150 / 0.85 is withheld, and CIDE is 10% of 1,176.47. The others are 17.75% of 1,000, then 19.8%.
    abroad = monthly(cloud({"billed_from_abroad": True}), "tax")
    assert abroad[:3] == pytest.approx([0, 471.62, 492.12], abs=0.01)
    # 121.5 / 0.8785, which is the 13.83% that resellers quote. Then 29 / 0.971 + 113.
    local = monthly(cloud({"billed_from_abroad": False}), "tax")
    assert local[:3] == pytest.approx([0, 138.30, 142.87], abs=0.01)


@pytest.mark.parametrize(("every", "expected"), [("once", 138.30), ("month", 50)])
def test_only_a_recurring_tax_line_stands_for_the_tax_on_a_monthly_bill(every, expected):
    lines = [line(1000, "order", "month"), line(50, "order", every, category="tax")]
    offer = CLOUD | {"lines": lines, "shipping": {"billed_from_abroad": False}, "delivery": "2026-10-15"}
    data = case_data(rfp={"as_of": "2026-10-01", "start": "2026-11-01"}, offer=offer)
    found = result_of(data | {"buyer": {"country": "BR"}}).options[0]
    assert monthly(found, "tax")[1] == pytest.approx(expected, abs=0.01)


def test_a_local_purchase_bears_vat_as_an_import_does_unless_its_quote_has_it():
    found = imported("CL", ships_from="CL", no_credits=True)
    assert monthly(found, "tax")[0] == found.value("in_cl_cash") == pytest.approx(19_000)
    lines = [line(100_000, "order"), line(19_000, "order", category="tax")]
    quoted = imported("CL", offer={"lines": lines}, ships_from="CL", no_credits=True)
    assert sum(monthly(quoted, "tax")) == pytest.approx(19_000)


def test_customs_time_moves_the_ready_date():
    assert str(imported("MX", transit_days=4, customs_days=10).schedule.ready) == "2027-03-15"


@pytest.mark.parametrize(
    ("shipping", "place"),
    [
        ({"regimes": ["redata"]}, "offers.0.shipping.regimes"),
        ({"rates": rates(br_icms=1)}, "offers.0.shipping.rates.0.rate"),
        ({"rates": rates(icms=0.2)}, "offers.0.shipping.rates.0.charge"),
        ({"freight": -1}, "offers.0.shipping.freight"),
    ],
)
def test_bad_shipping_is_refused_at_its_place(shipping, place):
    with pytest.raises(BadInput) as refused:
        imported("BR", **shipping)
    assert [problem.place for problem in refused.value.problems] == [place]


@pytest.mark.parametrize(
    ("change", "field"),
    [({"plus": ["mx-iva"]}, "plus"), ({"rate": None}, "rate"), ({"only_with": "mx-x"}, "only_with")],
)
def test_a_cascade_that_cannot_be_worked_out_is_refused(change, field):
    data = tariffs.shipped()["MX"].dump()
    data["charges"][0] |= change
    with pytest.raises(BadInput) as refused:
        Tariff.load(data)
    assert refused.value.problems[0].place == f"charges.0.{field}"


def test_the_same_offer_is_priced_and_flagged_in_five_countries():
    data = case_data(offer={"incoterm": "CIP", "shipping": {"mode": "air"}})
    found = result_of(data | {"buyer": {"country": "MX", "parent_country": "MX"}}).options[0]
    places = {place.country: place for place in found.destinations.countries}
    costs = {country: found.value(place.figure("cost")) for country, place in places.items()}
    assert [costs[country] for country in ("MX", "CL", "CO", "AR")] == pytest.approx(
        [201_600, 212_000, 200_000, 206_000]
    )
    assert [country for country, place in places.items() if place.gaps] == ["BR"]
    assert places["BR"].export_outcome != places["CL"].export_outcome == places["MX"].export_outcome


@pytest.mark.parametrize(("amount", "missing"), [(500, ()), (-500, ("logistics",))])
def test_a_freight_credit_does_not_price_the_freight(amount, missing):
    lines = [line(100_000), line(amount, "order", category="logistics")]
    found = option(offer={"incoterm": "FOB", "lines": lines, "shipping": {"taxes_in_lines": True}})
    assert found.missing == missing
