import pytest

from catalog import builtin
from tco.export.item import datasheet_tpp
from tests.engine.small import case_data, result_of

APPLIED = {"country": "BR", "status": "applied", "applied_on": "2027-01-01"}


def option(country="MX", parent="MX", legal=None, **offer):
    offer["export"] = {"end_use": "commercial"} | offer.get("export", {})
    data = case_data(site={"country": country}, offer=offer)
    return result_of(data | {"buyer": {"parent_country": parent}, "legal": legal}).options[0]


@pytest.mark.parametrize(
    ("asked", "state", "outcome", "said"),
    [
        ({}, "conditional", "no_advanced_computing_licence", "Legal has not decided"),
        ({"country": "BR"}, "conditional", "licence_required", "742.6(a)(6)(iii)(A)(1)"),
        ({"country": "BR", "parent": None}, "unknown", "undetermined", "ultimate parent"),
        (
            {"country": "BR", "export": {"ship_date": "2024-06-01"}},
            "conditional",
            "licence_required",
            "licence",
        ),
        (
            {"country": "BR", "export": {"eccn": "EAR99", "tpp": 10}},
            "conditional",
            "licence_required",
            "licence",
        ),
        ({"country": "CU"}, "fail", "embargo", "embargo"),
        (
            {"export": {"parties": [{"role": "reseller", "name": "R", "parent_country": "CN"}]}},
            "conditional",
            "licence_required",
            "denial",
        ),
        (
            {"kind": "cloud", "region": {"name": "mx-1", "country": "MX"}},
            "conditional",
            "no_advanced_computing_licence",
            "remote-access",
        ),
    ],
)
def test_until_legal_decides(asked, state, outcome, said):
    gate = option(**asked).gates["export"]
    assert (gate.state, gate.outcome) == (state, outcome)
    assert said in gate.reason


def test_the_datasheet_checks_the_vendors_classification():
    chips = {chip.id: chip for chip in builtin.accelerators()}
    assert [datasheet_tpp(chips[key]) for key in ("h100-sxm", "b200")] == [15_832, 36_000]
    assert option().export_flags.item.disagreements == ()
    doubted = option(export={"tpp": 2912}, response={"eccn": "It is 4A090.b."}).export_flags.item
    assert doubted.disagreements[:2] == (
        "The vendor's TPP is 2,912, but the datasheet gives 15,832.",
        "The vendor's ECCN is 4A090.b, but the datasheet's figures give 4A090.a.",
    )


@pytest.mark.parametrize(("wait_days", "ready"), [(30, "2027-03-01"), (120, "2027-05-01")])
def test_a_licence_delays_delivery_only_past_the_ship_date(wait_days, ready):
    legal = {"licences": {"buy": [APPLIED | {"expected_wait_days": wait_days}]}}
    assert f"Ready on {ready}" in option("BR", legal=legal).gates["delivery"].reason


def test_an_unstated_end_use_is_unknown_and_hides_no_licence():
    gates = [option(country, export={"end_use": None}).gates["export"] for country in ("MX", "BR")]
    assert [(gate.state, "Missing: the end use" in gate.reason) for gate in gates] == [("unknown", True)] * 2
    assert gates[1].outcome == "licence_required"


@pytest.mark.parametrize(
    ("role", "outcome"), [("reseller", "licence_required"), ("end_user", "excluded_if_reported")]
)
def test_only_the_parent_of_whoever_gets_the_hardware_lifts_a_licence(role, outcome):
    parties = [
        {"role": role, "name": "Revenda", "country": "BR", "parent": "Holdings", "parent_country": "US"},
        {"role": "parent", "name": "Holdings", "country": "US"},
    ]
    found = option("BR", "BR", export={"parties": parties, "files_743_10_reports": True})
    assert found.gates["export"].outcome == outcome


def test_a_case_file_counts_a_number_once_and_its_grant_ends_the_wait():
    granted = {"country": "BR", "status": "granted", "number": "D1", "quantity": 8, "expires": "2028-01-01"}
    found = option(
        "BR", legal={"licences": {"buy": [granted, granted, APPLIED | {"expected_wait_days": 120}]}}
    )
    assert "covers 8 accelerators, and this fleet has 16" in found.gates["export"].reason
    assert "Ready on 2027-03-01" in found.gates["delivery"].reason


def test_the_appendix_has_each_countrys_licence_wait():
    found = option(legal={"licences": {"buy": [APPLIED | {"expected_wait_days": 120}]}}).destinations
    assert [place.licence_days for place in found.countries] == [0, 61, 0, 0, 0]
    assert option().destinations.countries[1].licence_days is None
