"""Names that a result is reached by fail loudly, and release 1's results gain what they lack."""

import pytest

from tco.expression import constant
from tco.money.bill import Cost
from tco.names import CostCategory, GateName, Omission
from tco.problems import BadInput
from tco.result_upgrades import from_release_1
from tco.results import Option, Result
from tests.engine.small import case_data, result_of

NAMES = {"offer": "a.1", "vendor": "V", "workload": "w", "site": None, "system": "S", "result_name": "run"}


def test_a_cost_in_an_unknown_category_cannot_be_built():
    with pytest.raises(ValueError, match="hardwear"):
        Cost("hardwear", constant(1))


@pytest.mark.parametrize(
    "fields",
    [
        {"gates": {"memroy": {"state": "pass", "reason": "Fits."}}},
        {"not_assessed": ["resale"]},
        {"missing": ["hardwear"]},
        {"rows": {"costs": 0}},
        {"hostng": None},
    ],
)
def test_a_misspelt_name_is_refused(fields):
    assert Option.load(NAMES | {"gates": {}}).complete
    with pytest.raises(BadInput):
        Option.load(NAMES | {"gates": {}} | fields)


def test_the_summary_keeps_its_released_keys():
    summary = result_of(case_data()).options[0].summary()
    assert {"Hosting", "Schedule", "Availability", "ExportFlags", "Landed"} <= summary["details"].keys()
    assert list(summary["gates"])[:2] == ["service_level", "capacity"]


def test_a_result_of_release_1_gains_its_parts_and_what_its_inputs_are():
    keys = ["offers.a.1.lines.2.amount", "workloads.w.runs_per_year", "taxes.br-ii.0.rate", "sites.s.pue"]
    option = NAMES | {
        "gates": {"memory": {"state": "pass", "reason": "Fits."}},
        "not_assessed": ["resale value"],
        "monthly_costs": {"hardware": 0, "lateness_floor": 1},
        "details": {"Target": {"discount": 0.1}},
        "trace": {"nodes": [{"kind": "input", "key": key, "value": 1} for key in keys]},
    }
    stored = {"method": 2, "case_sha256": "", "currency": "USD", "headlines": {}, "details": {}}

    (found,) = Result.load(from_release_1(stored | {"options": [option]})).options

    assert (found.target.discount, list(found.gates)) == (0.1, [GateName.MEMORY])
    assert found.not_assessed == (Omission.RESALE_VALUE,)
    assert found.monthly_costs == {CostCategory.HARDWARE: 0}
    assert [(node.roles, node.belongs_to, node.line, node.country) for node in found.trace.nodes] == [
        (("price",), "offer", 2, ""),
        (("demand",), "workload", None, ""),
        ((), "taxes", None, "BR"),
        (("at_least_one", "site_work"), "site", None, ""),
    ]
