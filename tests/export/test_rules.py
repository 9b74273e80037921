import datetime
import json

import pytest
from click.testing import CliRunner

from catalog.export import pack
from quotient.cli import main
from tco.case.export_rules import RulePack
from tco.export.questions import answers
from tco.problems import BadInput
from tests.independent.cases import FOLDER

TODAY = datetime.date(2026, 12, 25)
H100 = {"eccn": "4A090.a", "tpp": 15840}
L40 = {"eccn": "4A090.b", "tpp": 2912}
CERTIFIED = H100 | {"dram_gb_s": 4800, "shipped_from_us": True, "certifications_made": True}
NONE, LICENCE, DENIAL = "no_advanced_computing_licence", "licence_required", "presumption_of_denial"


def ask(**question):
    return answers(pack.shipped(), [question], TODAY)[0]


def run(tmp_path, text, *options):
    (tmp_path / "asked.json").write_text(text)
    return CliRunner().invoke(main, ["export-check", str(tmp_path / "asked.json"), *options])


def test_the_reference_cases(tmp_path):
    cases = json.loads((FOLDER / "export_cases.json").read_text())["cases"]
    text = json.dumps([case["input"] for case in cases])
    for case, found in zip(cases, json.loads(run(tmp_path, text, "--json").stdout), strict=True):
        assert {key: found[key] for key in case["expected"]} == case["expected"], case["id"]
        assert found["basis"]
    assert "Presumption of denial" in run(tmp_path, text).stdout


@pytest.mark.parametrize(
    ("item", "destination", "parent", "expected"),
    [
        (H100, "BR", "CN", (LICENCE, DENIAL, "none")),
        (H100, "MX", "MO", (LICENCE, DENIAL, "none")),
        (H100, "HT", "US", (LICENCE, DENIAL, "none")),
        (H100, "AE", "AE", (LICENCE, "presumption_of_approval", "none")),
        (H100 | {"approved_entity": True}, "AE", "AE", (NONE, None, "none")),
        (H100 | {"date": "2026-02-02"}, "KH", "KH", (LICENCE, DENIAL, "none")),
        (H100 | {"date": "2026-02-03"}, "KH", "KH", (LICENCE, "presumption_of_approval", "none")),
        (H100 | {"date": "2024-03-15"}, "NI", "NI", (LICENCE, DENIAL, "none")),
        (H100 | {"date": "2026-11-19"}, "BR", "BR", (LICENCE, "case_by_case", "none")),
        (H100, "BR", "US", (LICENCE, "case_by_case", "none")),
        (H100 | {"d5_customer_aggregate_tpp": 12_000_000}, "CL", "CL", (NONE, None, "none")),
        (
            H100 | {"d5_customer_aggregate_tpp": 2e7, "files_743_10_reports": True},
            "BR",
            "US",
            (LICENCE, "case_by_case", "none"),
        ),
        (H100 | {"customer_checks_shown": False}, "CL", "CL", (LICENCE, "case_by_case", "none")),
        (H100 | {"end_use": "military"}, "CL", "CL", ("undetermined", None, "none")),
        (H100, "RU", None, ("embargo", None, "none")),
        (CERTIFIED, "HK", "CN", (LICENCE, "case_by_case", "none")),
        (CERTIFIED, "CN", "VE", (LICENCE, DENIAL, "none")),
        (CERTIFIED, "MX", "CN", (LICENCE, DENIAL, "none")),
        (CERTIFIED | {"shipped_from_us": False}, "CN", "CN", (LICENCE, DENIAL, "none")),
        (CERTIFIED | {"dram_gb_s": 6500}, "CN", "CN", (LICENCE, DENIAL, "none")),
        (L40, "BR", "BR", (LICENCE, "case_by_case", "undetermined")),
        (L40 | {"date": "2026-11-18"}, "BR", "BR", (NONE, None, "none")),
        (L40, "VN", "CN", (LICENCE, DENIAL, "NAC")),
        (L40 | {"d5_customer_aggregate_tpp": 2e7}, "VN", "VN", (LICENCE, "case_by_case", "none")),
        (
            {"eccn": "4A090.a", "tpp": 6720, "datacentre": False},
            "SA",
            "SA",
            (LICENCE, "presumption_of_approval", "ACA"),
        ),
        ({"eccn": "5A992.z.2"}, "CN", "CN", (LICENCE, DENIAL, "NAC")),
        ({"eccn": "5A002.z.1"}, "BR", "BR", (LICENCE, "case_by_case", "none")),
        ({"eccn": "3A090.c"}, "MX", "CN", (LICENCE, None, "none")),
        ({"eccn": "4A994.l", "tpp": 2368}, "BR", "BR", (NONE, None, "none")),
        ({"eccn": "4A994.l", "tpp": 2368, "vendor_notice": True}, "CN", "CN", (LICENCE, None, "none")),
        ({"eccn": "EAR99", "tpp": 15840}, "BR", "BR", (LICENCE, "case_by_case", "none")),
    ],
)
def test_what_the_rules_text_gives(item, destination, parent, expected):
    found = ask(**item, destination=destination, parent_hq=parent)
    assert (found["outcome"], found["review_policy"], found["nac_aca"]) == expected


@pytest.mark.parametrize(
    ("question", "named"),
    [
        (H100 | {"destination": "XX", "parent_hq": "MX"}, "XX"),
        (H100 | {"destination": "MX", "parent_hq": "China"}, "CHINA"),
        (H100 | {"destination": "MX", "parent_hq": ""}, "ultimate parent"),
        (H100 | {"destination": "MX"}, "ultimate parent"),
        ({"tpp": 3000, "destination": "BR", "parent_hq": "BR"}, "density"),
        ({"destination": "MX", "parent_hq": "MX"}, "ECCN"),
    ],
)
def test_a_missing_fact_is_named(question, named):
    found = ask(**question)
    assert found["outcome"] == "undetermined"
    assert named in found["basis"]


def test_a_date_past_the_last_check_says_so():
    assert "last checked on 2026-11-23" in ask(tpp=5000, date="2027-06-01")["warnings"][0]
    assert not ask(**H100, destination="MX", parent_hq="MX", date="2026-06-01")["warnings"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[{", "asked.json"),
        ("{}", "JSON list"),
        ("[1]", "0"),
        ('[{"tpp": -1}]', "0.tpp"),
        ('[{"tp": 1}]', "tpp?"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(tmp_path, text, said):
    result = run(tmp_path, text, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert said in result.stderr


def test_the_shipped_pack_is_sound_and_a_misspelt_group_is_refused():
    assert pack.checked_overlay(RulePack(), pack.shipped()) == pack.shipped()
    wrong = pack.shipped().rules[0].dump() | {"destinations": "BR D5"}
    with pytest.raises(BadInput, match="D5 is neither"):
        pack.checked_overlay(pack.shipped(), RulePack.load({"rules": [wrong]}))
